from arena.models import Game, Seminar
from common.tests.access import PLAYERS, STAFF, TEACHER, Access


def seminar_of(world):
    """The standing game, as a seminar's only market: opening others would slow every walk."""
    seminar, _ = Seminar.objects.get_or_create(slug="seminar", title=world.game.title[:76])
    Game.objects.filter(pk=world.game.pk).update(seminar=seminar)
    return seminar


def in_seminar(*more):
    return lambda world: [seminar_of(world).slug, *more]


ACCESS_RULES = {
    "seminars:new": Access(STAFF),
    "seminars:live": Access(TEACHER, in_seminar()),
    "seminars:pulse": Access(None),  # Without a signed state, it tells everybody the same.
    "seminars:admit": Access(TEACHER, in_seminar(), "post"),
    "seminars:reopen": Access(TEACHER, in_seminar(1)),
    "seminars:students": Access(TEACHER, in_seminar()),
    "seminars:split": Access(TEACHER, in_seminar(), "post"),
    "seminars:move": Access(TEACHER, in_seminar(), "post"),
    "seminars:confirm": Access(TEACHER, in_seminar(), "post"),
    "seminars:ranking": Access(TEACHER, in_seminar()),
    "seminars:projector": Access(TEACHER, in_seminar()),
    "seminars:podium": Access(TEACHER, in_seminar(1)),
    "seminars:markets": Access(TEACHER, in_seminar(1)),
    "seminars:colleagues": Access(TEACHER, in_seminar()),
    "seminars:entrust": Access(TEACHER, in_seminar(1, 1), "post"),
    "seminars:run_sheet": Access(TEACHER, in_seminar()),
    "seminars:own_ranking": Access(PLAYERS, lambda world: [seminar_of(world).first_market.slug]),
}
