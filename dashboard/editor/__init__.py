"""The scenario editor: teachers copy, change, test and exchange the engine's scenarios."""
