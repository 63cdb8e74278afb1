"""The books: accounts, entries, statements and the end of the year."""
