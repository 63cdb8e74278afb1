from common.tests.access import EVERYONE, PLAYERS, PUPILS, Access, in_game

ACCESS_RULES = {
    "home": Access(EVERYONE),
    "join": Access(EVERYONE),
    "components": Access(EVERYONE),
    "solo": Access(EVERYONE),
    "who": Access(PUPILS),
    "lost_pin": Access(PUPILS),
    "return": Access(PUPILS),
    "resend": Access(None),  # For whoever sent the form: see test_shared_computers.py.
    "leave": Access(None),  # It only clears the browser's own cookies.
    "large_type": Access(EVERYONE),
    "language": Access(EVERYONE, lambda world: ["fr"]),
    "await_code": Access(None),  # For whoever made the request: see test_lost_codes.py.
    "play:pulse": Access(None),  # An empty reply for all: see test_pulse.py.
    "play:home": Access(PLAYERS, in_game()),
    "play:access": Access(PLAYERS, in_game()),
    "play:team": Access(PLAYERS, in_game()),
    "play:move": Access(PLAYERS, in_game(2), "post"),
    "play:activities": Access(PLAYERS, in_game()),
    "play:books": Access(PLAYERS, in_game()),
    "play:workbook": Access(PLAYERS, in_game()),
    "play:statement": Access(PLAYERS, in_game("bilan")),
    "play:entries": Access(PLAYERS, in_game("revenue")),
    "play:analysis": Access(PLAYERS, in_game("financement")),
    "play:analysis_entries": Access(PLAYERS, in_game("financement")),
    "play:fec": Access(PLAYERS, lambda world: [world.game.slug, world.game.rules.first_year]),
    "play:company": Access(PLAYERS, in_game()),
    "play:brand": Access(PLAYERS, in_game()),
    "play:scene_part": Access(PLAYERS, in_game()),
    "play:rivals": Access(PLAYERS, in_game()),
    "play:newspaper": Access(PLAYERS, in_game()),
    "play:decide": Access(PLAYERS, in_game()),
    "play:offer": Access(PLAYERS, in_game()),
    "play:results": Access(PLAYERS, in_game()),
    "play:customers": Access(PLAYERS, in_game()),
    "play:cash": Access(PLAYERS, in_game()),
    "play:figures": Access(PLAYERS, in_game()),
    "play:explorer": Access(PLAYERS, in_game()),
    "play:market": Access(PLAYERS, in_game()),
}
