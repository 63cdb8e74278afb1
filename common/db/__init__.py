"""Database plumbing: fields, transactions, and what each database needs from us."""
