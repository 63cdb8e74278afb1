"""The coach's settings, which `arena.settings` includes."""
