"""The pages of /admin and /org."""
