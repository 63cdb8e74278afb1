"""A team's books, on screen and as files."""
