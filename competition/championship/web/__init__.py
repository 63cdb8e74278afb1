"""The pages of the organiser, the teams and the public."""
