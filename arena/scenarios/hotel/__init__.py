"""A seaside hotel: nights that cannot be stocked."""
