from common.tests.access import PLAYERS, TEACHER, Access, in_game

ACCESS_RULES = {
    "peer_ratings:teacher": Access(TEACHER, in_game()),
    "peer_ratings:rate": Access(PLAYERS, in_game()),
}
