"""A coach that answers a team by asking the next useful question."""
