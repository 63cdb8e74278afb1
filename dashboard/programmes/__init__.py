"""French programmes: what the game covers of each, their sequences, and mastery under them."""
