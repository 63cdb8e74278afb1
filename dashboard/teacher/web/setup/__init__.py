"""The pages that create a game and set its options."""
