"""The teacher makes the teams, from the pupils who came and those still expected."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import announce_to_all, lock_game
from arena.games.seats.claims import RegisterLine, register_of
from arena.models import ClassEntry, Game, Seat, Team
from common.refusals import RefusedError

Planned = ClassEntry.planned_teams.through


def placeable(game: Game) -> list[RegisterLine]:
    return [x for x in register_of(game) if not x.seat or x.seat.status == Seat.Status.ACTIVE]


def planned_teams(game: Game) -> dict[int, int]:
    """By entry, its team's id."""
    return dict(Planned.objects.filter(team__game=game).values_list("classentry_id", "team_id"))


def expected_by_team(game: Game, register: Sequence[RegisterLine]) -> dict[int, list[str]]:
    """By team's id, the pupils planned for it who have not come, and those who wait to enter it."""
    planned = planned_teams(game) if game.school_class_id else {}
    expected = defaultdict(list)
    for name, entry, seat in register:
        if seat and seat.team_id and seat.status == Seat.Status.WAITING:
            expected[seat.team_id].append(name)
        elif entry and not seat and entry.pk in planned:
            expected[planned[entry.pk]].append(name)
    return dict(expected)


@transaction.atomic
def draw_teams(game_id: int) -> None:
    game = lock_game(game_id)
    if game.is_under_way:
        raise RefusedError(_("Après le premier tour, les élèves se déplacent un par un."))
    lines = placeable(game)
    SystemRandom().shuffle(lines)
    lines.sort(key=lambda line: not line.seat)  # Teams stay even if the others never come.
    _place(game, list(zip(lines, cycle(game.teams.human()), strict=False)))


@transaction.atomic
def assign_teams(game_id: int, numbers: Mapping[str, int]) -> None:
    """`numbers` gives a team's number for a line's `reference`."""
    game = lock_game(game_id)
    teams = {team.number: team for team in game.teams.human()}
    if not set(numbers.values()) <= set(teams):
        raise RefusedError(_("Cette équipe n’existe pas."))
    _place(
        game, [(x, teams[numbers[x.reference]]) for x in placeable(game) if x.reference in numbers]
    )


def _place(game: Game, places: Sequence[tuple[RegisterLine, Team]]) -> None:
    for team in {team for __, team in places}:
        seats = [line.seat.pk for line, theirs in places if line.seat and theirs == team]
        game.seats.filter(pk__in=seats).update(team=team)
    listed = {line.entry.pk: team for line, team in places if line.entry}
    Planned.objects.filter(team__game=game, classentry__in=listed).delete()
    Planned.objects.bulk_create(Planned(classentry_id=pk, team=team) for pk, team in listed.items())
    announce_to_all(game)
