"""The pages of managers, animators and the general admin."""
