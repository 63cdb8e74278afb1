"""The privacy statements, and the pages that export and erase."""
