"""Buying, making, selling and investing."""
