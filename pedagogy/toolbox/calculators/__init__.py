"""The workbenches of the decision models, by subject."""
