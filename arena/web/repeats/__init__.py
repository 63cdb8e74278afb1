"""Forms that are sent twice."""
