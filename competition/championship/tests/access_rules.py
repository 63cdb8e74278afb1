from common.tests.access import EVERYONE, PLAYERS, STAFF, TEACHER, Access
from competition.championship.registration import register_team
from competition.championship.rounds import close_stage_round
from competition.championship.rulings import release_standings
from competition.championship.tests import contest


def registering(world):
    championship = contest.new_championship(organiser=world.teacher)
    for seat in (world.seat, world.rival_seat):
        register_team(championship.pk, seat.name, "X", contest.new_code(), learner=seat.learner)
    return championship


def playing(world):
    championship = registering(world)
    contest.launch_next(championship)
    return championship


def at(build, *more):
    return lambda world: [build(world).slug, *more]


def released(world):
    championship = playing(world)
    close_stage_round(championship.pk, 1, 1)
    release_standings(championship.pk, 1, 1)
    return championship


def with_entry(world):
    championship = registering(world)
    return [championship.slug, championship.entries.first().pk]


def with_member(world):
    championship = registering(world)
    return [championship.slug, championship.entries.first().members.get().pk]


ACCESS_RULES = {
    f"championship:{name}": access
    for name, access in {
        "list": Access(STAFF),
        "create": Access(STAFF),
        "desk": Access(TEACHER, at(registering)),
        "desk_pulse": Access(TEACHER, at(registering)),
        "registration": Access(TEACHER, at(registering), "post"),
        "let_in": Access(TEACHER, at(registering), "post"),
        "withdraw_many": Access(TEACHER, at(registering), "post"),
        "erase": Access(TEACHER, at(registering)),
        "entries": Access(TEACHER, at(registering)),
        "entry": Access(TEACHER, with_entry),
        "withdraw": Access(TEACHER, with_entry, "post"),
        "certificates": Access(TEACHER, with_entry),
        "extra_time": Access(TEACHER, with_member, "post"),
        "reissue": Access(TEACHER, with_member, "post"),
        "remove_member": Access(TEACHER, with_member, "post"),
        "launch": Access(TEACHER, at(registering, 1)),
        "calendar": Access(TEACHER, at(registering, 1)),
        "close": Access(TEACHER, at(registering, 1, 1), "post"),
        "release": Access(TEACHER, at(playing, 1, 1), "post"),
        "desk_group": Access(TEACHER, at(playing, 1, 1)),
        "public": Access(EVERYONE, at(registering)),
        "pulse": Access(EVERYONE, at(registering)),
        "fairness": Access(EVERYONE, at(registering)),
        "draws": Access(EVERYONE, at(registering)),
        "audit": Access(EVERYONE, at(registering)),
        "group": Access(EVERYONE, at(released, 1, 1)),
        "team": Access(PLAYERS, at(playing)),
        "play": Access(PLAYERS, at(playing, 1)),
        "certificate": Access(PLAYERS, at(playing)),
        "from_game": Access(PLAYERS, lambda world: [playing(world).games().get().slug]),
    }.items()
}
