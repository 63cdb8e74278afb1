"""The bottom of the project: what any app may use, and which knows no game."""
