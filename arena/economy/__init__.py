"""What the play screens say about a game on the engine. Its views are in `web/economy/`."""
