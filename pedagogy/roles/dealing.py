"""Who holds which desk. A deal follows the team, whoever joins or leaves it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle

from django.db import transaction
from django.utils.translation import gettext as _

from arena.extensions import ClosedRound
from arena.games.locking import announce, lock_game
from arena.models import Game, Seat, Team
from common.refusals import RefusedError
from pedagogy.roles.desks import DESKS
from pedagogy.roles.models import Holding
from pedagogy.roles.options import has_roles, role_options


def deal(members: Sequence[int], mains: Mapping[int, str]) -> dict[int, list[str]]:
    """Each member's desks. They keep their main one, a newcomer takes the least held, and the
    desks that are left go round."""
    hands = {member: [mains[member]] for member in members if member in mains}
    held = Counter(hand[0] for hand in hands.values())
    for member in members:
        if member not in hands:
            hands[member] = [desk := min(DESKS, key=held.__getitem__)]
            held[desk] += 1
    in_order = sorted(hands.values(), key=lambda hand: [*DESKS].index(hand[0]))
    for hand, desk in zip(cycle(in_order), [desk for desk in DESKS if not held[desk]]):
        hand.append(desk)
    return hands


def rotated(mains: Mapping[int, str]) -> dict[int, str]:
    """Everyone moves on to the next desk that somebody had."""
    held = [desk for desk in DESKS if desk in mains.values()]
    return {member: held[(held.index(desk) + 1) % len(held)] for member, desk in mains.items()}


def open_holdings(game: Game, team: Team) -> list[Holding]:
    """Those of the team's members in the open round, each with its seat."""
    members = {seat.pk: seat for seat in team.seats.filter(status=Seat.Status.ACTIVE)}
    stored = Holding.objects.filter(team=team, number=game.open_round)
    holdings = [each for each in stored if each.desks]
    is_whole = {desk for each in holdings for desk in each.desks} == DESKS.keys()
    if {each.seat_id for each in holdings} != members.keys() or (members and not is_whole):
        deal_open_round(game.pk)
        return [each for each in stored.select_related("seat") if each.desks]
    for each in holdings:
        each.seat = members[each.seat_id]
    return holdings


@transaction.atomic
def deal_open_round(game_id: int) -> None:
    game = lock_game(game_id)
    if not game.is_finished and (teams := _deal_round(game, game.open_round)):
        announce(game, *teams)


def deal_at_closing(closed: ClosedRound) -> None:
    """The closed round too, so that a team whose members never came has its record."""
    game = closed.game
    if has_roles(game):
        if not closed.was_reopened:
            _deal_round(game, closed.number)
        if not game.is_finished:
            _deal_round(game, game.open_round)


@transaction.atomic
def assign_desks(game_id: int, number: int, team: Team, mains: Mapping[int, str]) -> None:
    """The teacher's own choice of main desks, by seat."""
    game = lock_game(game_id)
    if game.is_finished or game.open_round != number:
        raise RefusedError(_("Le tour %(number)s n’est plus ouvert.") % {"number": number})
    _deal_round(game, number, mains)
    announce(game, team.pk)


def forget_holdings(game: Game) -> None:
    """After a practice round, everyone keeps their desks and nothing else."""
    holdings = Holding.objects.filter(team__game=game)
    holdings.filter(number__gt=1).delete()
    holdings.update(relays=[], notes_read=[], statement="")


def _deal_round(game: Game, number: int, chosen: Mapping[int, str] | None = None) -> set[int]:
    """Returns the teams whose desks have changed."""
    members = defaultdict(list)
    seated = game.seats.filter(status=Seat.Status.ACTIVE, team__isnull=False)
    for team_id, seat_id in seated.values_list("team_id", "pk"):
        members[team_id].append(seat_id)
    rounds: dict[tuple[int, int], dict[int, list[str]]] = defaultdict(dict)
    stored = Holding.objects.filter(team__game=game, number__in=(number - 1, number))
    for team_id, of, seat_id, desks in stored.values_list("team_id", "number", "seat_id", "desks"):
        if desks:
            rounds[team_id, of][seat_id] = desks
    rotates, changed = role_options(game).roles_rotate, []
    for team_id in {*members, *(team_id for team_id, __ in rounds)}:
        now, before = rounds[team_id, number], rounds[team_id, number - 1]
        mains = {seat_id: desks[0] for seat_id, desks in (now or before).items()}
        if rotates and not now:
            mains = rotated(mains)
        hands = deal(members[team_id], {**mains, **(chosen or {})})
        hands |= {seat_id: [] for seat_id in now if seat_id not in hands}
        changed += [
            Holding(team_id=team_id, number=number, seat_id=seat_id, desks=desks)
            for seat_id, desks in hands.items()
            if desks != now.get(seat_id)
        ]
    Holding.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["team", "number", "seat"],
        update_fields=["desks"],
    )
    return {each.team_id for each in changed}
