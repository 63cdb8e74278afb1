"""The pages of a team, and the teacher’s control room."""
