"""A team's one draft, which teammates' pages change lever by lever, and its submission."""

import logging
from typing import NamedTuple, Self

from django.db import transaction
from django.utils.translation import gettext as _

from arena.engine.inputs.levers import Decision
from arena.games.locking import announce, lock_game
from arena.games.plain_sql import read_seat, write_draft
from arena.games.rounds.closing import close_round
from arena.games.rounds.submissions import note_act
from arena.models import Game, Seat, Team, Turn
from common.refusals import RefusedError

log = logging.getLogger(__name__)

MOST_WITHDRAWALS = 50  # In a round. Each lengthens the record that the teacher reads.


class Stamp(NamedTuple):
    """What a form showed when it was drawn, so that it cannot act on anything else."""

    round_number: int
    team_id: int
    draft_version: int
    page: str  # Random, for each page drawn.
    shown: Decision | None = None  # The values that the page last had in common with the draft.

    def showing(self, values: Decision) -> Self:
        return self._replace(shown={**(self.shown or {}), **values})


class TooLateError(RefusedError):
    """The form is for a round or a team that is no longer this pupil's to decide."""


class DraftConflictError(Exception):
    """These `levers` keep the values that `turn` holds: a teammate set or submitted them."""

    def __init__(self, turn: Turn, levers: list[str]) -> None:
        self.turn, self.levers = turn, levers


def save_draft(seat: Seat, stamp: Stamp, decision: Decision) -> Turn:
    """Save the levers that this page changed. A conflict on some does not hold back the others."""
    with transaction.atomic():
        game, turn = _lock_turn(seat, stamp)
        merged, disputed = merge_into(turn, stamp, decision)
        if merged != turn.draft and not turn.submitted_at:
            if turn.draft is None:
                announce(game)
            _write(turn, seat, stamp, merged)
    if disputed:
        raise DraftConflictError(turn, disputed)
    return turn


def submit_decision(seat: Seat, stamp: Stamp, decision: Decision) -> Turn:
    """Submit what this page showed. If a teammate has changed any of it since, it is only saved."""
    with transaction.atomic():
        game, turn = _lock_turn(seat, stamp)
        merged, disputed = merge_into(turn, stamp, decision)
        if not turn.submitted_at:
            if merged == decision:
                _submit(game, turn, seat, stamp, merged)
            elif merged != turn.draft:
                _write(turn, seat, stamp, merged)
    if disputed:
        raise DraftConflictError(turn, disputed)
    return turn


@transaction.atomic
def withdraw_decision(seat: Seat, stamp: Stamp) -> None:
    """Turn the submitted decision that this page showed back into a draft."""
    game, turn = _lock_turn(seat, stamp)
    if game.is_competitive:
        raise RefusedError(_("En compétition, une décision validée est définitive."))
    if turn.is_frozen:
        raise RefusedError(
            _("Ce tour est rouvert pour d’autres équipes\u00a0: votre décision reste.")
        )
    if not turn.submitted_at:
        return
    if turn.draft_version != stamp.draft_version:
        raise RefusedError(
            _(
                "%(author)s a validé de nouveau entre-temps\u00a0: relisez cette décision avant de "
                "la modifier."
            )
            % {"author": turn.author}
        )
    if len(turn.acts) > 2 * MOST_WITHDRAWALS:
        raise RefusedError(
            _("Cette décision a déjà été retirée %(most_withdrawals)s fois.")
            % {"most_withdrawals": MOST_WITHDRAWALS}
        )
    note_act(turn, "withdrawn", seat)
    turn.save(update_fields=["submitted_at", "acts"])
    announce(game, turn.team_id)
    log.info("team %s withdrew round %s", turn.team_id, turn.number)


def was_played(team: Team, stamp: Stamp) -> bool:
    """Whether the page of this stamp submitted the decision that its round played."""
    played = team.turns.filter(number=stamp.round_number, source=Turn.Source.SUBMITTED)
    return played.filter(draft_page=stamp.page).exists()


def check_round(game: Game, stamp: Stamp) -> None:
    if not game.takes_work_for(stamp.round_number):
        raise TooLateError(
            _(
                "Le tour %(round_number)s n’est plus ouvert\u00a0: cet envoi est arrivé trop tard "
                "et n’a pas été pris en compte."
            )
            % {"round_number": stamp.round_number}
        )
    if game.awaits_real_start:
        raise TooLateError(
            _("Le tour d’essai est terminé\u00a0: attendez que votre professeur lance la partie.")
        )


def _lock_turn(seat: Seat, stamp: Stamp) -> tuple[Game, Turn]:
    game = lock_game(seat.game_id)
    check_round(game, stamp)
    member = read_seat(seat.pk)
    team = member.team if member and member.status == Seat.Status.ACTIVE else None
    if not team or team.pk != stamp.team_id or not (turn := team.open_turn):
        raise TooLateError(
            _("Vous n’êtes plus dans cette équipe\u00a0: cet envoi n’a pas été pris en compte.")
        )
    if stamp.draft_version < turn.first_version:
        raise TooLateError(
            _(
                "Votre professeur est revenu en arrière depuis l’affichage de cette page\u00a0: "
                "cet envoi n’a pas été pris en compte. Rechargez-la."
            )
        )
    return game, turn


def merge_into(turn: Turn, stamp: Stamp, typed: Decision) -> tuple[Decision, list[str]]:
    """The draft with this page's changes, and the levers whose change cannot be taken."""
    if turn.draft is None:
        return typed, []
    is_behind = turn.draft_version != stamp.draft_version
    merged, disputed = dict(typed), []
    for lever, own in typed.items():
        stored, shown = turn.draft.get(lever, own), (stamp.shown or {}).get(lever)
        # A page cannot conflict with its own save, whose reply may still be on its way.
        page, _ = turn.setters.get(lever, (None, None))
        is_teammates = is_behind and stored != shown and page != stamp.page
        if own == stored:
            continue
        if is_teammates and own == shown:
            merged[lever] = stored
        elif is_teammates or turn.submitted_at:
            merged[lever] = stored
            disputed.append(lever)
    return merged, disputed


def _submit(game: Game, turn: Turn, seat: Seat, stamp: Stamp, decision: Decision) -> None:
    note_act(turn, "submitted", seat)
    _write(turn, seat, stamp, decision)
    announce(game, turn.team_id)
    log.info("team %s submitted round %s", turn.team_id, turn.number)
    if game.is_solo:
        close_round(game.pk, turn.number)


def _write(turn: Turn, seat: Seat, stamp: Stamp, decision: Decision) -> None:
    before = turn.draft or stamp.shown or {}
    changed = [lever for lever, value in decision.items() if value != before.get(lever)]
    turn.setters = turn.setters | dict.fromkeys(changed, (stamp.page, seat.pk))
    turn.draft, turn.draft_page, turn.author = dict(decision), stamp.page, seat.name
    turn.draft_version += 1
    write_draft(turn)
