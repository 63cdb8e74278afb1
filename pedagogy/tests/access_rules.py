from arena.tests.door import EVERYONE, PLAYERS, Door, in_game

DOORS = {
    "cards": Door(EVERYONE),
    "concept": Door(EVERYONE, lambda world: ["bfr"]),
    "model": Door(EVERYONE, lambda world: ["npv"]),
    "situation": Door(PLAYERS, in_game()),
    "debrief": Door(PLAYERS, in_game()),
    "final_debrief": Door(PLAYERS, in_game()),
    "sandbox": Door(PLAYERS, in_game()),
}
