"""Pulp Flying as something to look at, on a screen or on paper."""
