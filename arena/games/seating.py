"""Who sits in which team."""

import logging
import unicodedata
from collections import defaultdict

from django.db import transaction

from arena.games.credentials import recovery_digest, set_code
from arena.games.locking import announce, lock_game
from arena.models import Game, Learner, Seat, Team, Turn
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)

MAX_SEATS = 300


class NameTakenError(RefusedError):
    pass


@transaction.atomic
def join_game(game_id: int, name: str, recovery_code: str, learner: Learner | None = None) -> Seat:
    """Seat a pupil in the emptiest team, or in the waiting room once round 1 has closed.

    A repeat, with the same recovery code or the same learner, returns the same seat.
    """
    game = lock_game(game_id)
    seats, digest = list(game.seats.all()), recovery_digest(recovery_code)
    for seat in seats:
        if seat.recovery_digest == digest or (learner and seat.learner_id == learner.pk):
            return seat
    if game.is_finished:
        raise RefusedError("Cette partie est terminée.")
    if len(seats) >= MAX_SEATS:
        raise RefusedError(f"Cette partie est complète\u00a0: elle compte {MAX_SEATS} élèves.")
    if folded(name) in {folded(s.name) for s in seats if s.status != Seat.Status.REMOVED}:
        raise NameTakenError(
            "Ce nom est déjà pris dans cette partie. Si c’est vous, revenez avec votre code "
            "personnel, que votre professeur peut renouveler. Sinon, ajoutez votre nom de famille."
        )
    seat = Seat(game=game, name=name, learner=learner or Learner.objects.create(name=name))
    if game.closed_rounds:
        seat.status = Seat.Status.WAITING
    else:
        seat.status, seat.team = Seat.Status.ACTIVE, _emptiest_team(game)
    set_code(seat, recovery_code)
    seat.save()
    announce(game, seat.team_id)
    log.info("seat %s joined game %s", seat.pk, game.slug)
    return seat


@transaction.atomic
def change_team(game_id: int, seat_id: int, number: int) -> None:
    """A pupil's own move, which must never let them read a rival's books or final decision."""
    game = lock_game(game_id)
    seat, team = game.seats.get(pk=seat_id), _pupils_team(game, number)
    if seat.team_id == team.pk:
        return
    if game.closed_rounds or seat.status != Seat.Status.ACTIVE:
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


def rosters(game: Game) -> dict[Team, list[Seat]]:
    """Each team of pupils, with its members."""
    members = defaultdict(list)
    for seat in game.seats.filter(status=Seat.Status.ACTIVE):
        members[seat.team_id].append(seat)
    return {team: members[team.pk] for team in game.teams.filter(temperament="")}


def folded(name: str) -> str:
    """The same for `Léa-Marie` and `lea marie`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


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
