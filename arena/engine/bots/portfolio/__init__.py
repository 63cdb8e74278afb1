"""A bot that sells in several markets, and may have a range and workshops to run."""
