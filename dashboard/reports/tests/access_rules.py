from common.tests.access import PLAYERS, STAFF, TEACHER, Access, in_game

ACCESS_RULES = {
    "reports:marks": Access(TEACHER, in_game()),
    "reports:register": Access(TEACHER, in_game()),
    "reports:publish": Access(TEACHER, in_game(), "post"),
    "reports:own_mark": Access(PLAYERS, in_game()),
    "reports:workbook": Access(TEACHER, in_game()),
    "reports:french_csv": Access(TEACHER, in_game()),
    "reports:moodle_csv": Access(TEACHER, in_game("courriel")),
    "reports:trail": Access(TEACHER, lambda world: [world.game.slug, f"place-{world.seat.pk}"]),
    "reports:understanding": Access(TEACHER, in_game()),
    "reports:notion": Access(TEACHER, in_game("bfr")),
    "reports:documents": Access(TEACHER, in_game()),
    "reports:printed": Access(TEACHER, in_game("classe")),
    "reports:team_report": Access(TEACHER, in_game(1)),
    "reports:own_report": Access(PLAYERS, in_game()),
    "reports:worksheets": Access(TEACHER, in_game()),
    "reports:worksheet": Access(TEACHER, in_game("balance_sheet", "docx")),
    "reports:guide": Access(STAFF),
}
