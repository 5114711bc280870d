"""The labs of Generators & Benford."""
