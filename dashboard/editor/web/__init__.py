"""The editor's pages and forms."""
