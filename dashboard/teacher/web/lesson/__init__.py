"""The pages that run a game during a lesson."""
