"""A company's books as files that accounting classes open in their own software."""
