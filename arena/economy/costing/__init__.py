"""The analyses behind a team's books: each is a few tables, and their reconciliation."""
