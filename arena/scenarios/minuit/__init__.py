"""Minuit: a live-entertainment agency, played move by move. See docs/reference/minuit.md."""
