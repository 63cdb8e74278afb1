from arena.tests.door import STAFF, TEACHER, Door, in_game


def of_pupil(world):
    return [world.game.slug, world.seat.pk]


DOORS = {
    "teacher:games": Door(STAFF),
    "teacher:new_game": Door(STAFF),
    "teacher:game": Door(TEACHER, in_game()),
    "teacher:pulse": Door(TEACHER, in_game()),
    "teacher:close": Door(TEACHER, in_game(2), "post"),
    "teacher:reopen": Door(TEACHER, in_game(1), "post"),
    "teacher:countdown": Door(TEACHER, in_game(2), "post"),
    "teacher:resize": Door(TEACHER, in_game(), "post"),
    "teacher:observe": Door(TEACHER, in_game(1), "post"),
    "teacher:pupils": Door(TEACHER, in_game()),
    "teacher:pupil": Door(TEACHER, of_pupil, "post"),
    "teacher:place": Door(TEACHER, of_pupil, "post"),
    "teacher:remove": Door(TEACHER, of_pupil, "post"),
    "teacher:results": Door(TEACHER, in_game()),
    "teacher:erase": Door(TEACHER, in_game(), "post"),
}
