from arena.tests.door import TEACHER, Door, in_game

DOORS = {
    "reports:marks": Door(TEACHER, in_game()),
    "reports:register": Door(TEACHER, in_game()),
    "reports:workbook": Door(TEACHER, in_game()),
    "reports:french_csv": Door(TEACHER, in_game()),
    "reports:moodle_csv": Door(TEACHER, in_game("courriel")),
    "reports:pupil": Door(TEACHER, lambda world: [world.game.slug, f"place-{world.seat.pk}"]),
}
