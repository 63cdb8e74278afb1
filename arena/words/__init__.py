"""The words for the engine's keys."""
