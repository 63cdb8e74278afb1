"""Reading class lists as teachers have them. An upload is never stored or logged."""
