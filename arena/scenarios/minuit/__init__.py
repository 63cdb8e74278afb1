"""Minuit: a live-entertainment agency, played move by move. docs/minuit.md describes it."""
