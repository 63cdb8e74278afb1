from arena.tests.door import PLAYERS, Door, in_game

DOORS = {"ranking": Door(PLAYERS, in_game())}
