"""The budget that each student works out, and its marking."""
