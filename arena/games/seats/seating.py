"""Who sits in which team."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.identity.credentials import set_code
from arena.games.locking import announce, lock_game
from arena.games.plain_sql import add_attendance
from arena.games.seats.claims import line_claimed, seats_around
from arena.games.seats.markets import market_for
from arena.games.seminars import markets_of
from arena.models import Game, Learner, Seat, Team, Turn
from common.db.transactions import unhurried_transaction
from common.names import folded, in_any_order
from common.refusals import RefusedError

log = logging.getLogger(__name__)

MAX_SEATS = 300
MOST_OF_A_BROWSER = 6  # A team around one computer.


class NameTakenError(RefusedError):
    pass


@transaction.atomic
def join_game(
    game_id: int,
    name: str,
    recovery_code: str,
    learner: Learner | None = None,
    *,
    entry_id: int | None = None,
    team_number: int | None = None,
    browser: str = "",
    held_seat_id: int | None = None,
) -> Seat:
    """Seat a pupil, or put them in the waiting room if that could show them a rival's secrets.

    They claim the class list's `entry_id`, or else the line that bears their name. Their team is
    that of their card, or the one planned for them, or that of the seats which their `browser`
    made or holds, or the emptiest.
    A repeat, with the same recovery code or the same learner, returns the same seat.
    In a seminar, any market's id will do: unless a card names the team, the seat's may be another.
    """
    game = lock_game(game_id)
    seats, digest = list(seats_around(game)), Seat.digest_of(recovery_code)
    for seat in seats:
        if seat.recovery_digest == digest or (learner and seat.learner_id == learner.pk):
            return seat
    if reason := why_closed(game):
        raise RefusedError(reason)
    beside = [x for x in seats if x.pk == held_seat_id or (browser and x.browser == browser)]
    if len(beside) >= MOST_OF_A_BROWSER:
        raise RefusedError(
            _(
                "%(most_of_a_browser)s élèves sont déjà entrés dans cette partie avec cet "
                "appareil\u00a0: utilisez-en un autre, ou voyez votre professeur."
            )
            % {"most_of_a_browser": MOST_OF_A_BROWSER}
        )
    line = line_claimed(game, name, entry_id)
    if not line and _is_taken(name, seats):
        raise NameTakenError(
            _(
                "Ce nom est déjà pris dans cette partie. Si c’est vous, revenez avec votre code "
                "personnel, ou demandez-en un nouveau. Sinon, ajoutez votre nom de famille."
            )
        )
    if not team_number:
        game = market_for(markets_of(game), line.entry if line else None, beside)
    if sum(x.game_id == game.pk and x.status != Seat.Status.REMOVED for x in seats) >= MAX_SEATS:
        raise RefusedError(
            _("Cette partie est complète\u00a0: elle compte %(max_seats)s élèves.")
            % {"max_seats": MAX_SEATS}
        )
    name = line.name if line else name
    seat = Seat(game=game, name=name, learner=learner or Learner.objects.create(name=name))
    if team_number:
        seat.team = _pupils_team(game, team_number)
    if line and line.entry:
        seat.entry = line.entry
        seat.team = seat.team or line.entry.planned_teams.filter(game=game).first()
    _admit_or_hold(game, seat, beside)
    set_code(seat, recovery_code)
    seat.browser = browser
    seat.save()
    if held_seat_id:
        Seat.objects.filter(pk=held_seat_id).update(browser=browser)
    announce(game, seat.team_id)
    log.info("seat %s joined game %s", seat.pk, game.slug)
    return seat


def why_closed(game: Game) -> str:
    """Why no newcomer can join, if so."""
    if game.is_finished:
        return _("Cette partie est terminée.")
    if game.is_locked or game.is_archived:
        return _("Votre professeur a fermé les entrées de cette partie.")
    return ""


@transaction.atomic
def change_team(game_id: int, seat_id: int, number: int) -> None:
    """A pupil's own move, which must never let them read a rival's books or final decision."""
    game = lock_game(game_id)
    seat, team = game.seats.get(pk=seat_id), _pupils_team(game, number)
    if seat.team_id == team.pk:
        return
    if game.has_fixed_teams:
        raise RefusedError(_("Les équipes d’un concours sont figées."))
    if game.is_locked:
        raise RefusedError(_("Votre professeur a figé les équipes."))
    if game.closed_rounds or game.is_reopened or seat.status != Seat.Status.ACTIVE:
        raise RefusedError(_("Après le premier tour, seul votre professeur peut vous déplacer."))
    if shares_a_browser(seat):
        raise RefusedError(
            _(
                "Plusieurs élèves sont entrés avec votre appareil\u00a0: seul votre professeur "
                "peut vous déplacer."
            )
        )
    submitted = _submitted_teams(game)
    if seat.team_id in submitted:
        raise RefusedError(
            _("Votre équipe a validé sa décision\u00a0: vous ne pouvez plus la quitter.")
        )
    if team.pk in submitted:
        raise RefusedError(_("L’équipe %(team)s a déjà validé sa décision.") % {"team": team.name})
    _seat_in(game, seat, team)


def shares_a_browser(seat: Seat) -> bool:
    """One person may be behind both seats, and would then have one in each of two teams."""
    others = Seat.objects.filter(game=seat.game_id, browser=seat.browser).exclude(pk=seat.pk)
    return bool(seat.browser) and others.filter(status=Seat.Status.ACTIVE).exists()


@transaction.atomic
def place_pupil(game_id: int, seat_id: int, number: int | None = None) -> None:
    """The teacher admits, readmits or moves a pupil: by default, into the emptiest team."""
    game = lock_game(game_id)
    seat = game.seats.get(pk=seat_id)
    if number is not None:
        _seat_in(game, seat, _pupils_team(game, number))
    elif seat.status != Seat.Status.ACTIVE:
        _seat_in(game, seat, seat.team or _emptiest_team(game))


@transaction.atomic
def remove_pupil(game_id: int, seat_id: int) -> None:
    """The seat and its work are kept, so that a mistake can be undone."""
    game = lock_game(game_id)
    seat = game.seats.get(pk=seat_id)
    seat.status = Seat.Status.REMOVED
    seat.save(update_fields=["status"])
    announce(game, seat.team_id)
    log.info("seat %s removed", seat.pk)


@transaction.atomic
def rename_pupil(game_id: int, seat_id: int, name: str) -> None:
    game = lock_game(game_id)
    seat = game.seats.get(pk=seat_id)
    if _is_taken(name, seats_around(game).exclude(pk=seat_id)):
        raise NameTakenError(_("Un autre élève de la partie porte déjà ce nom."))
    seat.name = name
    seat.save(update_fields=["name"])
    announce(game, seat.team_id)


def note_attendance(seat: Seat) -> None:
    """Writes once a round at most. Who came to a round is settled by its first close."""
    game = seat.game
    if not (game.is_solo or game.is_finished or game.is_reopened or seat.attended(game.open_round)):
        with unhurried_transaction():
            announce(game)  # First, as it locks the game: every change takes that lock first.
            add_attendance(seat.pk, 1 << game.open_round)


def rosters(game: Game) -> dict[Team, list[Seat]]:
    """Each team of pupils, with its members."""
    members = defaultdict(list)
    for seat in game.seats.filter(status=Seat.Status.ACTIVE):
        members[seat.team_id].append(seat)
    return {team: members[team.pk] for team in game.teams.human()}


def _admit_or_hold(game: Game, seat: Seat, beside: list[Seat]) -> None:
    """`beside` are the seats of the newcomer's browser."""
    own_teams = [
        x.team_id for x in beside if x.status == Seat.Status.ACTIVE and x.game_id == game.pk
    ]
    submitted = _submitted_teams(game)
    if not seat.team_id and own_teams:
        seat.team_id = own_teams[-1]
    is_a_rival = beside and seat.team_id not in own_teams
    if not seat.team_id and not game.is_under_way and not is_a_rival:
        members = {team: len(x) for team, x in rosters(game).items() if team.pk not in submitted}
        seat.team = min(members, key=members.__getitem__, default=None)
    if game.is_under_way or is_a_rival or not seat.team_id or seat.team_id in submitted:
        seat.status = Seat.Status.WAITING
    else:
        seat.status, seat.attendance = Seat.Status.ACTIVE, 1 << 1


def _submitted_teams(game: Game) -> set[int]:
    turns = Turn.objects.filter(team__game=game, number=game.open_round)
    return set(turns.filter(submitted_at__isnull=False).values_list("team_id", flat=True))


def _is_taken(name: str, seats: Iterable[Seat]) -> bool:
    """A class list puts the surname first, and a pupil seldom does."""
    return any(
        folded(seat.name) == folded(name)
        or (seat.entry_id and in_any_order(seat.name) == in_any_order(name))
        for seat in seats
        if seat.status != Seat.Status.REMOVED
    )


def _seat_in(game: Game, seat: Seat, team: Team) -> None:
    announce(game, seat.team_id, team.pk)
    seat.team, seat.status = team, Seat.Status.ACTIVE
    seat.save(update_fields=["team", "status"])
    log.info("seat %s is in team %s", seat.pk, team.pk)


def _pupils_team(game: Game, number: int) -> Team:
    if team := game.teams.human().filter(number=number).first():
        return team
    raise RefusedError(_("Cette équipe n’existe pas."))


def _emptiest_team(game: Game) -> Team:
    members = rosters(game)
    return min(members, key=lambda team: len(members[team]))
