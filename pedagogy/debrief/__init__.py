"""Explaining a closed round, and a whole game."""
