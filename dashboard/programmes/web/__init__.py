"""The programmes' pages."""
