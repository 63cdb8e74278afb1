"""Changes that reach beyond one value of a scenario."""
