"""Exact odds and simulated forecasts, which are found by running the rules."""
