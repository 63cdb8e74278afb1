"""Accounts, institutions, staff and licences."""
