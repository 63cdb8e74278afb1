from common.tests.access import EVERYONE, STAFF, TEACHER, Access, in_game
from dashboard.programmes.options import set_programme


def first_lesson(world):
    return ["seconde", 1]


def lesson_of_the_game(world):
    set_programme(world.game.pk, "terminale-stmg")
    return [world.game.slug, 1]


ACCESS_RULES = {
    "programmes:index": Access(EVERYONE),
    "programmes:programme": Access(EVERYONE, lambda world: ["seconde"]),
    "programmes:lesson": Access(STAFF, first_lesson),
    "programmes:summary": Access(STAFF, first_lesson),
    "programmes:game_lesson": Access(TEACHER, lesson_of_the_game),
    "programmes:outcomes": Access(TEACHER, in_game()),
}
