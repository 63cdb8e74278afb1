"""Who sits in which team."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F, QuerySet

from arena.games.claims import line_claimed
from arena.games.credentials import recovery_digest, set_code
from arena.games.locking import announce, lock_game, unhurried_transaction
from arena.models import Game, Learner, Seat, Team, Turn
from arena.models.compiled import Update, compiled, compiled_update
from licensing.names import folded, in_any_order
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)

MAX_SEATS = 300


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
) -> Seat:
    """Seat a pupil, or put them in the waiting room once round 1 has closed.

    They claim the class list's `entry_id`, or else the line that bears their name. Their team is
    that of their card, or the one planned for them, or the emptiest.
    A repeat, with the same recovery code or the same learner, returns the same seat.
    """
    game = lock_game(game_id)
    seats, digest = list(game.seats.all()), recovery_digest(recovery_code)
    for seat in seats:
        if seat.recovery_digest == digest or (learner and seat.learner_id == learner.pk):
            return seat
    if reason := why_closed(game):
        raise RefusedError(reason)
    if len(seats) >= MAX_SEATS:
        raise RefusedError(f"Cette partie est complète\u00a0: elle compte {MAX_SEATS} élèves.")
    line = line_claimed(game, name, entry_id)
    if not line and _is_taken(name, seats):
        raise NameTakenError(
            "Ce nom est déjà pris dans cette partie. Si c’est vous, revenez avec votre code "
            "personnel, ou demandez-en un nouveau. Sinon, ajoutez votre nom de famille."
        )
    name = line.name if line else name
    seat = Seat(game=game, name=name, learner=learner or Learner.objects.create(name=name))
    if team_number:
        seat.team = _pupils_team(game, team_number)
    if line and line.entry:
        seat.entry = line.entry
        seat.team = seat.team or line.entry.planned_teams.filter(game=game).first()
    if game.is_under_way:
        seat.status = Seat.Status.WAITING
    else:
        seat.status, seat.team = Seat.Status.ACTIVE, seat.team or _emptiest_team(game)
        seat.attendance = 1 << 1
    set_code(seat, recovery_code)
    seat.save()
    announce(game, seat.team_id)
    log.info("seat %s joined game %s", seat.pk, game.slug)
    return seat


def why_closed(game: Game) -> str:
    """Why no newcomer can join, if so."""
    if game.is_finished:
        return "Cette partie est terminée."
    if game.is_locked or game.is_archived:
        return "Votre professeur a fermé les entrées de cette partie."
    return ""


@transaction.atomic
def change_team(game_id: int, seat_id: int, number: int) -> None:
    """A pupil's own move, which must never let them read a rival's books or final decision."""
    game = lock_game(game_id)
    seat, team = game.seats.get(pk=seat_id), _pupils_team(game, number)
    if seat.team_id == team.pk:
        return
    if game.has_fixed_teams:
        raise RefusedError("Les équipes d’un concours sont figées.")
    if game.is_locked:
        raise RefusedError("Votre professeur a figé les équipes.")
    if game.closed_rounds or game.is_reopened or seat.status != Seat.Status.ACTIVE:
        raise RefusedError("Après le premier tour, seul votre professeur peut vous déplacer.")
    submitted = set(
        Turn.objects.filter(team__game=game, submitted_at__isnull=False).values_list(
            "team_id", flat=True
        )
    )
    if seat.team_id in submitted:
        raise RefusedError(
            "Votre équipe a validé sa décision\u00a0: vous ne pouvez plus la quitter."
        )
    if team.pk in submitted:
        raise RefusedError(f"L’équipe {team.name} a déjà validé sa décision.")
    _seat_in(game, seat, team)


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
    if _is_taken(name, game.seats.exclude(pk=seat_id)):
        raise NameTakenError("Un autre élève de la partie porte déjà ce nom.")
    seat.name = name
    seat.save(update_fields=["name"])
    announce(game, seat.team_id)


def note_attendance(seat: Seat) -> None:
    """Writes once a round at most. Who came to a round is settled by its first close."""
    game = seat.game
    if not (game.is_solo or game.is_finished or game.is_reopened or seat.attended(game.open_round)):
        with unhurried_transaction():
            announce(game)  # First, as it locks the game: every change takes that lock first.
            _add_attendance(seat.pk, 1 << game.open_round)


@compiled_update
def _add_attendance(seat_id: int, rounds: int) -> Update:
    return Seat.objects.filter(pk=seat_id), {"attendance": F("attendance").bitor(rounds)}


@compiled
def active_seats(game_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game_id, status=Seat.Status.ACTIVE)


def rosters(game: Game) -> dict[Team, list[Seat]]:
    """Each team of pupils, with its members."""
    members = defaultdict(list)
    for seat in active_seats(game.pk):
        members[seat.team_id].append(seat)
    return {team: members[team.pk] for team in game.teams.filter(temperament="")}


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
    if team := game.teams.filter(number=number, temperament="").first():
        return team
    raise RefusedError("Cette équipe n’existe pas.")


def _emptiest_team(game: Game) -> Team:
    members = rosters(game)
    return min(members, key=lambda team: len(members[team]))
