"""Figures read from a round's result."""
