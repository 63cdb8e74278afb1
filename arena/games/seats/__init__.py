"""Class lists, teams, and who sits where."""
