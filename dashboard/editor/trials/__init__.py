"""Testing a scenario by having robots play it."""
