"""Choosing a team's situations, asking them and taking the answers."""
