"""All that uses the LTI library or calls a platform. Import it on first use only."""
