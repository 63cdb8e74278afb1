"""The parts of a scenario's data, and what a teacher calls them."""
