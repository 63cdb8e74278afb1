"""Teammates rate each other's part in the work. docs/teaching/peer-ratings.md gives the rules."""
