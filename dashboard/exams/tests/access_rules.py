from common.tests.access import PLAYERS, TEACHER, Access
from dashboard.exams.tests.room import opened_exam, play, start

ITS_STUDENT = frozenset({"teammate"})


def with_exam(world):
    opened_exam(world.game)
    return [world.game.slug]


def sitting(world):
    with_exam(world)
    play(paper := start(world.seat))
    return paper


ACCESS_RULES = {
    "exam:home": Access(PLAYERS, with_exam),
    "exam:paper": Access(ITS_STUDENT, lambda world: [sitting(world).game.slug]),
    "exam:question": Access(ITS_STUDENT, lambda world: [sitting(world).game.slug, 1]),
    "exam:teacher": Access(TEACHER, lambda world: [sitting(world).seat.game.slug]),
    "exam:settings": Access(TEACHER, with_exam),
    "exam:release": Access(TEACHER, with_exam),
    "exam:candidate": Access(TEACHER, lambda world: [world.game.slug, sitting(world).seat_id]),
}
