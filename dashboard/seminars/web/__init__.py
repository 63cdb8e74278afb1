"""The seminar's pages."""
