from arena.tests.door import PLAYERS, TEACHER, Door, in_game

DOORS = {
    "coach:conversation": Door(PLAYERS, in_game()),
    "coach:transcript": Door(TEACHER, in_game()),
}
