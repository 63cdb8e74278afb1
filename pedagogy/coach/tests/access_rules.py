from common.tests.access import PLAYERS, TEACHER, Access, in_game

ACCESS_RULES = {
    "coach:conversation": Access(PLAYERS, in_game()),
    "coach:transcript": Access(TEACHER, in_game()),
}
