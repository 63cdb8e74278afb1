"""A learner's progress from game to game, and the account that can keep it."""
