from arena.games.activities import set_activity_options
from common.tests.access import EVERYONE, PLAYERS, TEACHER, Access

TOKEN = "5e" * 16


def sit(world):
    set_activity_options(world.game.pk, meeting=True)
    return world.game.jurors.create(name="M. Petit", token=TOKEN)


def in_meeting(*more):
    return lambda world: sit(world) and [world.game.slug, *more]


def of_juror(world):
    return [world.game.slug, sit(world).pk]


def by_link(*numbers):
    return lambda world: [sit(world).token, *(world.game.teams.get(number=n).pk for n in numbers)]


ACCESS_RULES = {
    "meeting:teacher": Access(TEACHER, in_meeting()),
    "meeting:rubric": Access(TEACHER, in_meeting()),
    "meeting:every_file": Access(TEACHER, in_meeting()),
    "meeting:team": Access(TEACHER, in_meeting(1)),
    "meeting:file_of_team": Access(TEACHER, in_meeting(1, "pdf")),
    "meeting:cards": Access(TEACHER, in_meeting()),
    "meeting:revoke_all": Access(TEACHER, in_meeting(), "post"),
    "meeting:revoke": Access(TEACHER, of_juror, "post"),
    "meeting:renew": Access(TEACHER, of_juror, "post"),
    "meeting:remove": Access(TEACHER, of_juror),
    "meeting:pupil": Access(PLAYERS, in_meeting()),
    "meeting:own_file": Access(PLAYERS, in_meeting("pptx")),
    # For whoever holds the link: see test_jury.py.
    "meeting:juror": Access(EVERYONE, by_link()),
    "meeting:sheet": Access(EVERYONE, by_link(1)),
    "meeting:report": Access(EVERYONE, by_link(1)),
}
