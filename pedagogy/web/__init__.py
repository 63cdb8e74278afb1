"""The pages: cards, situations, debriefs and the sandbox."""
