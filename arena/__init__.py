"""Classes, learners, games, teams, rounds and decisions."""
