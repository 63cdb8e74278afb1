from arena.tests.door import EVERYONE, PLAYERS, Door, in_game

DOORS = {
    "toolbox:index": Door(EVERYONE),
    "toolbox:tool": Door(EVERYONE, lambda world: ["van-tri"]),
    "toolbox:game_index": Door(PLAYERS, in_game()),
    "toolbox:game_tool": Door(PLAYERS, in_game("frng-bfr")),
}
