"""The promises that every scenario of the engine makes, each checked by playing games."""
