from common.tests.access import PLAYERS, Access, in_game

ACCESS_RULES = {"ranking": Access(PLAYERS, in_game())}
