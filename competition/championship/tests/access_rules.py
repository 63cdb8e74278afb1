from arena.tests.door import EVERYONE, PLAYERS, STAFF, TEACHER, Door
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


DOORS = {
    f"championship:{name}": door
    for name, door in {
        "list": Door(STAFF),
        "create": Door(STAFF),
        "desk": Door(TEACHER, at(registering)),
        "desk_pulse": Door(TEACHER, at(registering)),
        "registration": Door(TEACHER, at(registering), "post"),
        "let_in": Door(TEACHER, at(registering), "post"),
        "withdraw_many": Door(TEACHER, at(registering), "post"),
        "erase": Door(TEACHER, at(registering)),
        "entries": Door(TEACHER, at(registering)),
        "entry": Door(TEACHER, with_entry),
        "withdraw": Door(TEACHER, with_entry, "post"),
        "certificates": Door(TEACHER, with_entry),
        "reissue": Door(TEACHER, with_member, "post"),
        "remove_member": Door(TEACHER, with_member, "post"),
        "launch": Door(TEACHER, at(registering, 1)),
        "calendar": Door(TEACHER, at(registering, 1)),
        "close": Door(TEACHER, at(registering, 1, 1), "post"),
        "release": Door(TEACHER, at(playing, 1, 1), "post"),
        "desk_group": Door(TEACHER, at(playing, 1, 1)),
        "public": Door(EVERYONE, at(registering)),
        "pulse": Door(EVERYONE, at(registering)),
        "fairness": Door(EVERYONE, at(registering)),
        "draws": Door(EVERYONE, at(registering)),
        "audit": Door(EVERYONE, at(registering)),
        "group": Door(EVERYONE, at(released, 1, 1)),
        "team": Door(PLAYERS, at(playing)),
        "play": Door(PLAYERS, at(playing, 1)),
        "certificate": Door(PLAYERS, at(playing)),
        "from_game": Door(PLAYERS, lambda world: [playing(world).games().get().slug]),
    }.items()
}
