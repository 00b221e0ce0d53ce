"""Runs scenarios: once or millions of times, as plain Python or compiled."""
