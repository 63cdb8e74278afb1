"""Pupils are minors: what is kept about them, for how long, and how it is erased."""
