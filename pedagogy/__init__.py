"""What pupils learn from a game."""
