"""The labs of Games."""
