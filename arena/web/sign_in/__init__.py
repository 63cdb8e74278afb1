"""Who is at this browser, and how they prove it."""
