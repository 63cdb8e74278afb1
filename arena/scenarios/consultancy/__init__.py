"""A consultancy: its capacity is people, and its clients pay late."""
