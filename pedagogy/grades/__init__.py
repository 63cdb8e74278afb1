"""Scores, grades and mastery."""
