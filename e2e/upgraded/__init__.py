"""Checks that run inside an installation that an earlier release left."""
