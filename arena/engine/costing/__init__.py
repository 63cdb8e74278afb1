"""Cost accounting and the tableau de financement, read from a closed round. Nothing here posts."""
