"""The games and the players by which NOVA’s promises are checked. docs/nova.md explains them."""
