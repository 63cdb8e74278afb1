"""What the pages say of a company that has several markets, and perhaps workshops and a map."""
