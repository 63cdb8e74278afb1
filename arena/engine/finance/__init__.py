"""Long-term funding and short-term cash."""
