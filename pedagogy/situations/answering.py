"""Answering a situation and opening its hints. Both are final, but for a second try."""

import logging

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.locking import announce, lock_game
from arena.models import Game, Seat, Team
from common.refusals import RefusedError
from pedagogy.grades.scoring import HINT_LABELS, Answer
from pedagogy.models import JUSTIFICATION_LENGTH, Attempt, HintOpening
from pedagogy.situations.attempts import attempts_of
from pedagogy.situations.extra_time import end_overtime, extra_time_ends
from pedagogy.situations.options import situation_options
from pedagogy.situations.second_try import is_unfinished, may_retry

log = logging.getLogger(__name__)

COMPETITION_HINT_CAP = 3


def hint_cap(game: Game) -> int:
    """How many of a situation's hints can be opened."""
    by_mode = COMPETITION_HINT_CAP if game.is_competitive else len(HINT_LABELS)
    by_teacher = situation_options(game).hint_cap
    return min(game.rules.hint_cap, by_mode, by_mode if by_teacher is None else by_teacher)


def hints_left(game: Game, team: Team) -> int | None:
    """Of the team's quota for the whole game, if it has one. A situation set aside uses none."""
    options = situation_options(game)
    if options.hint_quota is None:
        return None
    used = team.hint_openings.filter(is_free=False).exclude(
        attempt__key__in=options.skipped_situations
    )
    return max(0, options.hint_quota - used.count())


def are_hints_free(game: Game, seat: Seat, attempt: Attempt) -> bool:
    """Never on a team's answer, where teammates would see it and share in it."""
    return seat.has_free_hints and not game.is_competitive and attempt.seat_id == seat.pk


def check_round(game: Game, seat: Seat, number: int) -> None:
    if not game.takes_work_for(number) and not extra_time_ends(game, seat, number):
        raise RefusedError(
            _("Le tour %(number)s n’est plus ouvert\u00a0: il est trop tard pour répondre.")
            % {"number": number}
        )


@transaction.atomic
def submit_answer(
    seat: Seat, number: int, key: str, answer: Answer, justification: str = ""
) -> Attempt:
    """The same answer sent twice is a double click, and does nothing."""
    game, seat, attempt = _lock_attempt(seat, number, key)
    sent = Attempt()
    sent.take(answer)
    given = sent.answer
    if attempt.answered_at and (attempt.answer, attempt.justification) == (given, justification):
        return attempt
    _check_open(game, seat, attempt)
    offered = attempt.answer_key
    if not set(given.causes) <= set(range(len(offered.causes))):
        raise RefusedError(_("Cette cause n’est pas proposée."))
    if given.model not in (None, *(option.key for option in offered.models)):
        raise RefusedError(_("Ce modèle n’est pas proposé."))
    if len(justification) > JUSTIFICATION_LENGTH:
        raise RefusedError(
            _("Une justification tient en %(justification_length)s caractères.")
            % {"justification_length": JUSTIFICATION_LENGTH}
        )
    if attempt.answered_at:
        attempt.first_try = attempt.answer._asdict()
    if are_hints_free(game, seat, attempt):
        attempt.free_hints = attempt.hints_opened
    attempt.take(given)
    attempt.justification, attempt.author = justification, seat.name
    attempt.answered_at = timezone.now()
    fields = "causes", "model", "figure", "reply", "justification", "author", "answered_at"
    attempt.save(update_fields=[*fields, "first_try", "free_hints"])
    if number <= game.closed_rounds:
        _grade_late(game, seat, attempt)
    _announce(game, attempt)
    log.info("seat %s answered %s in round %s", seat.pk, key, number)
    return attempt


@transaction.atomic
def open_hint(seat: Seat, number: int, key: str, level: int) -> Attempt:
    """Asking for a hint that is already open does nothing."""
    game, seat, attempt = _lock_attempt(seat, number, key)
    if 1 <= level <= attempt.hints_opened:
        return attempt
    _check_open(game, seat, attempt)
    if level > (cap := hint_cap(game)):
        raise RefusedError(
            _("Dans cette partie, les indices s’arrêtent au niveau %(cap)s.") % {"cap": cap}
            if cap
            else _("Dans cette partie, les indices sont désactivés.")
        )
    if level != attempt.hints_opened + 1:
        raise RefusedError(
            _(
                "Les indices s’ouvrent dans l’ordre\u00a0: le prochain est l’indice "
                "%(hints_opened)s."
            )
            % {"hints_opened": attempt.hints_opened + 1}
        )
    is_free = are_hints_free(game, seat, attempt)
    if not is_free and hints_left(game, attempt.team) == 0:
        raise RefusedError(_("Votre équipe a utilisé tous ses indices pour cette partie."))
    HintOpening.objects.create(
        attempt=attempt, level=level, team_id=attempt.team_id, seat=seat, is_free=is_free
    )
    attempt.hints_opened = level
    attempt.free_hints = level if is_free else attempt.free_hints
    attempt.save(update_fields=["hints_opened", "free_hints"])
    if number <= game.closed_rounds:
        _grade_late(game, seat, attempt)
    _announce(game, attempt)
    log.info("seat %s opened hint %s of %s in round %s", seat.pk, level, key, number)
    return attempt


def _lock_attempt(seat: Seat, number: int, key: str) -> tuple[Game, Seat, Attempt]:
    game = lock_game(seat.game_id)
    seated = game.seats.filter(pk=seat.pk, status=Seat.Status.ACTIVE).select_related("team").first()
    check_round(game, seated or seat, number)
    for attempt in attempts_of(game, seated, number) if seated else ():
        if seated and attempt.key == key:
            return game, seated, attempt
    raise RefusedError(_("Cette situation ne vous est pas posée à ce tour."))


def _grade_late(game: Game, seat: Seat, attempt: Attempt) -> None:
    number = attempt.round_number
    for grade in seat.grades.filter(round_number=number, key=attempt.key):
        grade.take_from(attempt)
        grade.save()
    if not any(is_unfinished(game, seat, each) for each in attempts_of(game, seat, number)):
        end_overtime(game.pk, seat.pk, number)


def _check_open(game: Game, seat: Seat, attempt: Attempt) -> None:
    if may_retry(game, seat, attempt):
        return
    if attempt.first_try:
        raise RefusedError(_("Vous avez utilisé vos deux essais sur cette situation."))
    if attempt.answered_at:
        raise RefusedError(
            _("Vous avez déjà répondu à cette situation\u00a0: il n’y a qu’un essai.")
            if attempt.author == seat.name
            else _("%(author)s a déjà répondu à cette situation\u00a0: il n’y a qu’un essai.")
            % {"author": attempt.author}
        )
    if attempt.correction_shown:
        raise RefusedError(
            _(
                "La correction de cette situation a déjà été affichée\u00a0: il n’est plus "
                "possible d’y répondre."
            )
        )


def _announce(game: Game, attempt: Attempt) -> None:
    announce(game, None if attempt.seat_id else attempt.team_id)
