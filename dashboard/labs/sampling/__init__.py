"""The labs of Sampling Methods."""
