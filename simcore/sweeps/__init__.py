"""Sweeps: one scenario, simulated at every combination of the values given for some of its keys."""
