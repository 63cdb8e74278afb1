from arena.tests.door import EVERYONE, PLAYERS, PUPILS, Door, in_game

DOORS = {
    "home": Door(EVERYONE),
    "join": Door(EVERYONE),
    "solo": Door(EVERYONE),
    "who": Door(PUPILS),
    "lost_pin": Door(PUPILS),
    "return": Door(PUPILS),
    "resend": Door(None),  # For whoever sent the form: see test_shared_computers.py.
    "leave": Door(None),  # It only clears the browser's own cookies.
    "await_code": Door(None),  # For whoever made the request: see test_lost_codes.py.
    "play:pulse": Door(None),  # An empty reply for all: see test_pulse.py.
    "play:home": Door(PLAYERS, in_game()),
    "play:access": Door(PLAYERS, in_game()),
    "play:team": Door(PLAYERS, in_game()),
    "play:move": Door(PLAYERS, in_game(2), "post"),
    "play:books": Door(PLAYERS, in_game()),
    "play:workbook": Door(PLAYERS, in_game()),
    "play:statement": Door(PLAYERS, in_game("bilan")),
    "play:entries": Door(PLAYERS, in_game("revenue")),
    "play:fec": Door(PLAYERS, lambda world: [world.game.slug, world.game.rules.first_year]),
    "play:decide": Door(PLAYERS, in_game()),
    "play:results": Door(PLAYERS, in_game()),
    "play:market": Door(PLAYERS, in_game()),
}
