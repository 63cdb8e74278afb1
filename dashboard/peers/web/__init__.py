"""The teacher's page of peer ratings, and the pupil's form."""
