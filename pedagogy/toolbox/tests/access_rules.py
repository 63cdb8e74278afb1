from common.tests.access import EVERYONE, PLAYERS, Access, in_game

ACCESS_RULES = {
    "toolbox:index": Access(EVERYONE),
    "toolbox:tool": Access(EVERYONE, lambda world: ["van-tri"]),
    "toolbox:game_index": Access(PLAYERS, in_game()),
    "toolbox:game_tool": Access(PLAYERS, in_game("frng-bfr")),
}
