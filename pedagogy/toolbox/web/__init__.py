"""The toolbox's pages."""
