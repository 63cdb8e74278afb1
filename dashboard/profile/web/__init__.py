"""The pages of /profile."""
