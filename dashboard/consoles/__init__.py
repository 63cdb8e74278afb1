"""The general admin's and the institution's consoles, and what is kept about pupils."""
