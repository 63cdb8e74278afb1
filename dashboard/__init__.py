"""The consoles of teachers and admins, exports and the demo."""
