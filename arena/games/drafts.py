"""A team's one draft, and its submission."""

import logging
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.engine.levers import Decision
from arena.games.closing import close_round
from arena.games.locking import announce, lock_game
from arena.models import Game, Seat, Team, Turn
from arena.models.batches import save_fields
from arena.models.compiled import compiled
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)


class Stamp(NamedTuple):
    """What a form showed when it was drawn, so that it cannot act on anything else."""

    round_number: int
    team_id: int
    draft_version: int
    page: str  # Random, for each page drawn.


class TooLateError(RefusedError):
    """The form is for a round or a team that is no longer this pupil's to decide."""


class DraftConflictError(Exception):
    """A teammate saved or submitted other values meanwhile. `turn` holds them."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn


@transaction.atomic
def save_draft(seat: Seat, stamp: Stamp, decision: Decision) -> Turn:
    game, turn = _lock_turn(seat, stamp)
    if turn.draft != decision:
        _check_unchanged(turn, stamp)
        if turn.draft is None:
            announce(game)
        _write(turn, seat, stamp, decision)
    return turn


@transaction.atomic
def submit_decision(seat: Seat, stamp: Stamp, decision: Decision) -> None:
    game, turn = _lock_turn(seat, stamp)
    if turn.draft != decision:
        _check_unchanged(turn, stamp)
    elif turn.submitted_at:
        return
    turn.submitted_at = timezone.now()
    _write(turn, seat, stamp, decision)
    announce(game, turn.team_id)
    log.info("team %s submitted round %s", turn.team_id, turn.number)
    if game.is_solo:
        close_round(game.pk, turn.number)


@transaction.atomic
def withdraw_decision(seat: Seat, stamp: Stamp) -> None:
    """Turn a submitted decision back into a draft."""
    game, turn = _lock_turn(seat, stamp)
    if game.is_competitive:
        raise RefusedError("En compétition, une décision validée est définitive.")
    if turn.is_frozen:
        raise RefusedError("Ce tour est rouvert pour d’autres équipes\u00a0: votre décision reste.")
    if turn.submitted_at:
        turn.submitted_at = None
        turn.save(update_fields=["submitted_at"])
        announce(game, turn.team_id)
        log.info("team %s withdrew round %s", turn.team_id, turn.number)


def was_played(team: Team, stamp: Stamp) -> bool:
    """Whether the page of this stamp submitted the decision that its round played."""
    played = team.turns.filter(number=stamp.round_number, source=Turn.Source.SUBMITTED)
    return played.filter(draft_page=stamp.page).exists()


def check_round(game: Game, stamp: Stamp) -> None:
    if not game.takes_work_for(stamp.round_number):
        raise TooLateError(
            f"Le tour {stamp.round_number} n’est plus ouvert\u00a0: cet envoi est arrivé trop "
            "tard et n’a pas été pris en compte."
        )
    if game.awaits_real_start:
        raise TooLateError(
            "Le tour d’essai est terminé\u00a0: attendez que votre professeur lance la partie."
        )


def _lock_turn(seat: Seat, stamp: Stamp) -> tuple[Game, Turn]:
    game = lock_game(seat.game_id)
    check_round(game, stamp)
    if not (turns := _members_turn(seat.pk, stamp.team_id, game.open_round)):
        raise TooLateError(
            "Vous n’êtes plus dans cette équipe\u00a0: cet envoi n’a pas été pris en compte."
        )
    [turn] = turns
    if stamp.draft_version < turn.first_version:
        raise TooLateError(
            "Votre professeur est revenu en arrière depuis l’affichage de cette page\u00a0: cet "
            "envoi n’a pas été pris en compte. Rechargez-la."
        )
    return game, turn


@compiled
def _members_turn(seat_id: int, team_id: int, number: int) -> QuerySet[Turn]:
    return Turn.objects.defer("opening").filter(
        team_id=team_id, number=number, team__seats=seat_id, team__seats__status=Seat.Status.ACTIVE
    )


def _check_unchanged(turn: Turn, stamp: Stamp) -> None:
    # A page cannot conflict with its own save, whose reply may still be on its way.
    is_behind = turn.draft_version != stamp.draft_version and turn.draft_page != stamp.page
    if turn.draft is not None and (is_behind or turn.submitted_at):
        raise DraftConflictError(turn)


def _write(turn: Turn, seat: Seat, stamp: Stamp, decision: Decision) -> None:
    turn.draft, turn.draft_page, turn.author = dict(decision), stamp.page, seat.name
    turn.draft_version += 1
    save_fields([turn], "draft", "draft_version", "draft_page", "author", "submitted_at")
