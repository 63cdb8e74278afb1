"""The calculators of the decision models, by subject."""
