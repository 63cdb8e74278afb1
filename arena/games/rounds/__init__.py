"""A round's life: drafts, deadlines, closing and reopening."""
