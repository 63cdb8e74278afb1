"""NOVA: a young maker of one portable speaker."""
