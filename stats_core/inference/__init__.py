"""Fitting, intervals and tests, on one batched solver."""
