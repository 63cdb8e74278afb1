"""What a round is played with: a scenario's parameters, a game's setup and a decision."""
