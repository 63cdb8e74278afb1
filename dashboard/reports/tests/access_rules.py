from arena.tests.door import PLAYERS, STAFF, TEACHER, Door, in_game

DOORS = {
    "reports:marks": Door(TEACHER, in_game()),
    "reports:register": Door(TEACHER, in_game()),
    "reports:workbook": Door(TEACHER, in_game()),
    "reports:french_csv": Door(TEACHER, in_game()),
    "reports:moodle_csv": Door(TEACHER, in_game("courriel")),
    "reports:trail": Door(TEACHER, lambda world: [world.game.slug, f"place-{world.seat.pk}"]),
    "reports:understanding": Door(TEACHER, in_game()),
    "reports:notion": Door(TEACHER, in_game("bfr")),
    "reports:documents": Door(TEACHER, in_game()),
    "reports:printed": Door(TEACHER, in_game("classe")),
    "reports:team_report": Door(TEACHER, in_game(1)),
    "reports:own_report": Door(PLAYERS, in_game()),
    "reports:guide": Door(STAFF),
}
