"""Sharing a seminar's students out among the teams of all its markets."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import cycle
from random import SystemRandom

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import announce_to_all, lock_game
from arena.games.seats.claims import RegisterLine, whole_register
from arena.games.seats.markets import Planned
from arena.games.seminars import markets_of
from arena.models import Game, Seat, Team
from common.refusals import RefusedError
from dashboard.reports.models import Adjustment
from pedagogy.models import Attempt, Grade, HintOpening, Participation

Place = tuple[RegisterLine, Team]


def teams_of(game: Game) -> list[Team]:
    """The students' teams in every market, market after market."""
    teams = Team.objects.human().filter(game__seminar=game.seminar_id).select_related("game")
    return list(teams.order_by("game__market_number", "number"))


@transaction.atomic
def split_list(game_id: int, *, at_random: bool) -> None:
    """In the list's order, neighbours share a team, and the first of them the first market."""
    game = _lock_before_start(game_id)
    teams = teams_of(game)
    lines = [x for x in whole_register(game) if not x.seat or x.seat.status == Seat.Status.ACTIVE]
    if at_random:
        SystemRandom().shuffle(lines)
        lines.sort(key=lambda line: not line.seat)  # Teams stay even if the others never come.
        teams.sort(key=lambda team: team.number)  # And so do markets.
        _place(game, list(zip(lines, cycle(teams), strict=False)))
    else:
        _place(game, [(x, teams[n * len(teams) // len(lines)]) for n, x in enumerate(lines)])


@transaction.atomic
def balance_teams(game_id: int) -> list[Place]:
    """Fills the gaps that absentees leave, by as few moves as can do it, within a market where
    that is possible. The last to come move first."""
    game = _lock_before_start(game_id)
    members: dict[Team, list[RegisterLine]] = {team: [] for team in teams_of(game)}
    for line in sorted(whole_register(game), key=lambda line: line.seat.pk if line.seat else 0):
        if line.seat and line.seat.team and line.seat.status == Seat.Status.ACTIVE:
            members[line.seat.team].append(line)
    moves: list[Place] = []
    while True:
        sizes = {team: len(lines) for team, lines in members.items()}
        least, most = min(sizes.values()), max(sizes.values())
        if most - least <= 1:
            _place(game, moves)
            return moves
        fullest, emptiest = ([team for team in sizes if sizes[team] == n] for n in (most, least))
        pairs = ((giver, taker) for giver in fullest for taker in emptiest)
        giver, taker = min(pairs, key=lambda pair: pair[0].game_id != pair[1].game_id)
        members[taker].append(line := members[giver].pop())
        moves.append((line, taker))


@transaction.atomic
def move_students(
    game_id: int, references: Collection[str], team_id: int, within: Collection[int]
) -> list[Place]:
    """Lets in those who were waiting. `within` are the markets of whoever asks."""
    game = lock_game(game_id)
    team = next((x for x in teams_of(game) if x.pk == team_id and x.game_id in within), None)
    if not team:
        raise RefusedError(_("Cette équipe n’existe pas."))
    lines = [line for line, __ in students_in(game, within) if line.reference in references]
    played = Participation.objects.filter(seat__in=[x.seat for x in lines if x.seat])
    if game.is_under_way and (stays := played.exclude(seat__game=team.game_id).first()):
        raise RefusedError(
            _("%(pupil)s a déjà joué un tour noté\u00a0: ses résultats restent dans son marché.")
            % {"pupil": stays.seat}
        )
    _place(game, moves := [(line, team) for line in lines])
    return moves


def students_in(game: Game, markets: Collection[int]) -> list[tuple[RegisterLine, Team | None]]:
    """In the list's order, each with their team or the one planned for them: those of these
    markets, and those whom no market expects."""
    teams = {team.pk: team for team in teams_of(game)}
    planned = dict(Planned.objects.filter(team__in=teams).values_list("classentry", "team"))
    students = []
    for line in whole_register(game):
        if line.seat:
            if line.seat.game_id in markets and line.seat.status != Seat.Status.REMOVED:
                students.append((line, teams.get(line.seat.team_id or 0)))
        elif line.entry:
            team = teams.get(planned.get(line.entry.pk, 0))
            if not team or team.game_id in markets:
                students.append((line, team))
    return students


def _lock_before_start(game_id: int) -> Game:
    game = lock_game(game_id)
    if game.is_under_way:
        raise RefusedError(_("Après le premier tour, les élèves se déplacent un par un."))
    return game


def _place(game: Game, places: Sequence[Place]) -> None:
    arrivals = defaultdict(list)
    for line, team in places:
        arrivals[team].append(line)
    for team, lines in arrivals.items():
        seats = [line.seat for line in lines if line.seat]
        if strangers := [seat for seat in seats if seat.game_id != team.game_id]:
            _carry_work(strangers, team)
        Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(
            game=team.game_id, team=team, status=Seat.Status.ACTIVE
        )
    listed = {line.entry.pk: team for line, team in places if line.entry}
    markets = markets_of(game)
    for mark in Adjustment.objects.filter(game__in=markets, entry__in=listed):
        Adjustment.objects.filter(pk=mark.pk).update(game=listed[mark.entry_id or 0].game_id)
    Planned.objects.filter(team__game__in=markets, classentry__in=listed).delete()
    Planned.objects.bulk_create(Planned(classentry_id=pk, team=team) for pk, team in listed.items())
    for market in markets:
        announce_to_all(market)


def _carry_work(seats: Sequence[Seat], team: Team) -> None:
    """Every market opens on the same situations, so an answer holds in any of them."""
    for model in Attempt, HintOpening, Participation, Grade:
        model.objects.filter(seat__in=seats).update(team=team)
    Adjustment.objects.filter(seat__in=seats).update(game=team.game_id)
