"""A whole game played with no database, for `manage.py simulate`."""
