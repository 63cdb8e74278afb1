"""The files that let anyone check a championship, and their checking."""
