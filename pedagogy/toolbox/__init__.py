"""The analyst's tools and the trade-route calculator."""
