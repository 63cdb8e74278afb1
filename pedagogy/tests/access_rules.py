from common.tests.access import EVERYONE, PLAYERS, Access, in_game

ACCESS_RULES = {
    "cards": Access(EVERYONE),
    "concept": Access(EVERYONE, lambda world: ["bfr"]),
    "model": Access(EVERYONE, lambda world: ["npv"]),
    "situation": Access(PLAYERS, in_game()),
    "end_overtime": Access(PLAYERS, in_game(1), "post"),
    "debrief": Access(PLAYERS, in_game()),
    "practice": Access(PLAYERS, in_game()),
    "analysis": Access(PLAYERS, in_game()),
    "final_debrief": Access(PLAYERS, in_game()),
    "spending": Access(PLAYERS, in_game()),
    "other_road": Access(PLAYERS, in_game()),
    "sandbox": Access(PLAYERS, in_game()),
}
