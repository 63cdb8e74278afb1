from arena.games.teaching import invite_co_teacher
from arena.models import Game
from arena.tests.door import STAFF, TEACHER, Door, in_game


def of_pupil(world):
    return [world.game.slug, world.seat.pk]


def of_class(world):
    return [world.teacher.classes.create(name="TSTMG2").pk]


def of_entry(world):
    school_class = world.teacher.classes.create(name="TSTMG2")
    return [school_class.pk, school_class.entries.create(position=0, name="ROY Léa").pk]


def invitation(world):
    invite_co_teacher(world.game.pk)
    return [Game.objects.get(pk=world.game.pk).invitation]


DOORS = {
    "teacher:games": Door(STAFF),
    "teacher:new_game": Door(STAFF),
    "teacher:game": Door(TEACHER, in_game()),
    "teacher:pulse": Door(None),  # An empty reply for all: see test_live_screen.py.
    "teacher:round_pulse": Door(None),
    "teacher:new_class": Door(STAFF, method="post"),
    "teacher:class": Door(TEACHER, of_class),
    "teacher:import": Door(TEACHER, of_class, "post"),
    "teacher:erase_class": Door(TEACHER, of_class, "post"),
    "teacher:entry": Door(TEACHER, of_entry),
    "teacher:invitation": Door(STAFF, invitation),
    "teacher:schedule": Door(TEACHER, in_game()),
    "teacher:projector": Door(TEACHER, in_game()),
    "teacher:cards": Door(TEACHER, in_game()),
    "teacher:situations": Door(TEACHER, in_game()),
    "teacher:settings": Door(TEACHER, in_game()),
    "teacher:start": Door(TEACHER, in_game(), "post"),
    "teacher:let_in": Door(TEACHER, in_game(), "post"),
    "teacher:intruders": Door(TEACHER, in_game()),
    "teacher:door": Door(TEACHER, in_game(), "post"),
    "teacher:lineup": Door(TEACHER, in_game(), "post"),
    "teacher:name_teams": Door(TEACHER, in_game(), "post"),
    "teacher:confirm": Door(TEACHER, in_game(), "post"),
    "teacher:code_requests": Door(TEACHER, in_game(), "post"),
    "teacher:invite": Door(TEACHER, in_game(), "post"),
    "teacher:duplicate": Door(TEACHER, in_game(), "post"),
    "teacher:archive": Door(TEACHER, in_game(), "post"),
    "teacher:dismiss": Door(TEACHER, in_game(1), "post"),
    "teacher:events": Door(TEACHER, in_game(2)),
    "teacher:podium": Door(TEACHER, in_game(1)),
    "teacher:class_debrief": Door(TEACHER, in_game(1)),
    "teacher:situation": Door(TEACHER, in_game("first_price")),
    "teacher:rename": Door(TEACHER, of_pupil, "post"),
    "teacher:unclaim": Door(TEACHER, of_pupil, "post"),
    "teacher:close": Door(TEACHER, in_game(2), "post"),
    "teacher:length": Door(TEACHER, in_game()),
    "teacher:reopen": Door(TEACHER, in_game(1), "post"),
    "teacher:countdown": Door(TEACHER, in_game(2), "post"),
    "teacher:resize": Door(TEACHER, in_game(), "post"),
    "teacher:observe": Door(TEACHER, in_game(1), "post"),
    "teacher:pupils": Door(TEACHER, in_game()),
    "teacher:pupil": Door(TEACHER, of_pupil, "post"),
    "teacher:place": Door(TEACHER, of_pupil, "post"),
    "teacher:remove": Door(TEACHER, of_pupil, "post"),
    "teacher:submissions": Door(TEACHER, in_game()),
    "teacher:results": Door(TEACHER, in_game()),
    "teacher:erase": Door(TEACHER, in_game(), "post"),
}
