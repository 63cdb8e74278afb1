"""Plumbing for requests, forms, cookies and static files."""
