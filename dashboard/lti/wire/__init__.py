"""Talking to a platform, with the LTI library. Import it on first use only."""
