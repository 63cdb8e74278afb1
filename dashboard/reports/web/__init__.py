"""The pages and downloads."""
