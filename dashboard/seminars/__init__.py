"""One list of students, split into markets that are run as one game."""
