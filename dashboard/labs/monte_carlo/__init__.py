"""The labs of Monte Carlo."""
