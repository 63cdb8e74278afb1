from arena.games.teaching import invite_co_teacher
from arena.models import Game
from common.tests.access import STAFF, TEACHER, Access, in_game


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


ACCESS_RULES = {
    "teacher:games": Access(STAFF),
    "teacher:new_game": Access(STAFF),
    "teacher:game": Access(TEACHER, in_game()),
    "teacher:pulse": Access(None),  # An empty reply for all: see test_live_screen.py.
    "teacher:round_pulse": Access(None),
    "teacher:new_class": Access(STAFF, method="post"),
    "teacher:class": Access(TEACHER, of_class),
    "teacher:import": Access(TEACHER, of_class, "post"),
    "teacher:erase_class": Access(TEACHER, of_class, "post"),
    "teacher:entry": Access(TEACHER, of_entry),
    "teacher:invitation": Access(STAFF, invitation),
    "teacher:schedule": Access(TEACHER, in_game()),
    "teacher:projector": Access(TEACHER, in_game()),
    "teacher:cards": Access(TEACHER, in_game()),
    "teacher:situations": Access(TEACHER, in_game()),
    "teacher:activities": Access(TEACHER, in_game()),
    "teacher:settings": Access(TEACHER, in_game()),
    "teacher:start": Access(TEACHER, in_game(), "post"),
    "teacher:let_in": Access(TEACHER, in_game(), "post"),
    "teacher:intruders": Access(TEACHER, in_game()),
    "teacher:lock": Access(TEACHER, in_game(), "post"),
    "teacher:lineup": Access(TEACHER, in_game(), "post"),
    "teacher:name_teams": Access(TEACHER, in_game(), "post"),
    "teacher:confirm": Access(TEACHER, in_game(), "post"),
    "teacher:code_requests": Access(TEACHER, in_game(), "post"),
    "teacher:invite": Access(TEACHER, in_game(), "post"),
    "teacher:duplicate": Access(TEACHER, in_game(), "post"),
    "teacher:archive": Access(TEACHER, in_game(), "post"),
    "teacher:dismiss": Access(TEACHER, in_game(1), "post"),
    "teacher:events": Access(TEACHER, in_game(2)),
    "teacher:customers": Access(TEACHER, in_game(1)),
    "teacher:front_page": Access(TEACHER, in_game(1)),
    "teacher:question": Access(TEACHER, in_game(1)),
    "teacher:answer_names": Access(TEACHER, in_game(), "post"),
    "teacher:podium": Access(TEACHER, in_game(1)),
    "teacher:class_debrief": Access(TEACHER, in_game(1)),
    "teacher:situation": Access(TEACHER, in_game("first_price")),
    "teacher:rename": Access(TEACHER, of_pupil, "post"),
    "teacher:accommodate": Access(TEACHER, of_pupil, "post"),
    "teacher:unclaim": Access(TEACHER, of_pupil, "post"),
    "teacher:close": Access(TEACHER, in_game(2), "post"),
    "teacher:world": Access(TEACHER, in_game()),
    "teacher:length": Access(TEACHER, in_game()),
    "teacher:reopen": Access(TEACHER, in_game(1), "post"),
    "teacher:countdown": Access(TEACHER, in_game(2), "post"),
    "teacher:resize": Access(TEACHER, in_game(), "post"),
    "teacher:observe": Access(TEACHER, in_game(1), "post"),
    "teacher:pupils": Access(TEACHER, in_game()),
    "teacher:pupil": Access(TEACHER, of_pupil, "post"),
    "teacher:place": Access(TEACHER, of_pupil, "post"),
    "teacher:remove": Access(TEACHER, of_pupil, "post"),
    "teacher:submissions": Access(TEACHER, in_game()),
    "teacher:results": Access(TEACHER, in_game()),
    "teacher:erase": Access(TEACHER, in_game(), "post"),
}
