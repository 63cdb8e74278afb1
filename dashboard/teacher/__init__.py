"""Preparing and running a class's game."""
