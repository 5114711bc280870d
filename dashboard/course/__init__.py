"""The home page and the Practice page."""
