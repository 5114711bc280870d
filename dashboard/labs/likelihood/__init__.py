"""The labs of Likelihood Explorer."""
