"""The words for the keys that the engine emits and that a game stores."""
