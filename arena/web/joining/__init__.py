"""The ways into a game."""
