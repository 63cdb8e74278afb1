"""Setting an exam, opening it and releasing its corrections."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.activities import set_activity_options
from arena.games.locking import announce_to_all, lock_game
from arena.games.opening import freeze
from arena.games.seminars import markets_of
from arena.models import Game
from common.refusals import RefusedError
from dashboard.exams.models import Exam
from dashboard.exams.questions import usual_questions
from dashboard.exams.worlds import exam_families, exam_parameters

SWITCH = "exam"  # In `teacher_options`.


def is_offered(game: Game) -> bool:
    """The scenario must be able to draw a world for each student."""
    rules = game.economy_rules
    return bool(rules and exam_families(rules.reference))


def has_exam(game: Game) -> bool:
    return bool(game.teacher_options.get(SWITCH))


def exam_of(game: Game) -> Exam:
    """Made when first needed, since a copy of a game has its switch and none of its rows."""
    owner = game.seminar.first_market if game.seminar else game
    if exam := Exam.objects.filter(game=owner).first():
        return exam
    rules = game.economy_rules
    if not rules or not (families := exam_families(rules.reference)):
        raise RefusedError(_("Cette activité n’est pas proposée dans cette partie."))
    seed = new_seed()
    usual = {
        "snapshot_id": freeze(exam_parameters(game.snapshot.parameters)),
        "family": families[seed % len(families)],
        "secret_seed": f"{seed:032x}",
        "questions": usual_questions(game.level),
    }
    return Exam.objects.get_or_create(game=owner, defaults=usual)[0]


def new_seed() -> int:
    return secrets.randbits(128)


def lock_exam(game_id: int) -> Exam:
    return exam_of(lock_game(game_id))


@transaction.atomic
def set_exam(game_id: int) -> Exam:
    """Switch it on, with its usual settings. It stays closed until a teacher opens it."""
    exam = lock_exam(game_id)
    set_activity_options(game_id, **{SWITCH: True})
    return exam


def check_switching(game: Game, is_on: bool) -> None:
    if not is_on:
        _check_nobody_writes(exam_of(game))


@transaction.atomic
def change_settings(
    game_id: int,
    *,
    minutes: int,
    questions: Sequence[str],
    decisions_share: int,
    opens_at: datetime | None,
    closes_at: datetime | None,
) -> None:
    exam = lock_exam(game_id)
    _check_not_released(exam)
    if (minutes, list(questions)) != (exam.minutes, exam.questions) and exam.sittings.exists():
        raise RefusedError(
            _("Un élève a commencé\u00a0: la durée et les questions ne changent plus.")
        )
    if closes_at and not (opens_at and opens_at < closes_at):
        raise RefusedError(_("Indiquez une ouverture qui précède le dernier départ."))
    exam.minutes, exam.questions, exam.decisions_share = minutes, list(questions), decisions_share
    exam.opens_at, exam.closes_at = opens_at, closes_at
    _save(exam)


@transaction.atomic
def open_exam(game_id: int) -> None:
    exam = lock_exam(game_id)
    _check_not_released(exam)
    if not exam.is_open:
        exam.opens_at, exam.closes_at = timezone.now(), None if exam.is_over else exam.closes_at
        _save(exam)


@transaction.atomic
def close_exam(game_id: int) -> None:
    """Nobody else starts. If nobody has, it was opened by mistake, and nobody is absent."""
    exam = lock_exam(game_id)
    if exam.is_open:
        if exam.sittings.exists():
            exam.closes_at = timezone.now()
        else:
            exam.opens_at = exam.closes_at = None
        _save(exam)


@transaction.atomic
def release_corrections(game_id: int, author: str = "") -> None:
    """For good: what students have read cannot be taken back."""
    exam = lock_exam(game_id)
    if exam.is_released:
        return
    if not exam.sittings.exists():
        raise RefusedError(_("Aucune copie n’a encore été rendue."))
    _check_nobody_writes(exam)
    exam.is_released = True
    exam.closes_at = exam.closes_at if exam.is_over else timezone.now()
    Game.objects.filter(sitting__exam=exam).update(is_sealed=False)
    exam.game.log.create(author=author, phrase=("exam_released", {}))
    _save(exam)


def _check_nobody_writes(exam: Exam) -> None:
    if exam.sittings.filter(ended_at=None).exists():
        raise RefusedError(
            _("Des élèves composent encore\u00a0: attendez la fin, ou ramassez leur copie.")
        )


def _check_not_released(exam: Exam) -> None:
    if exam.is_released:
        raise RefusedError(_("Les corrigés sont publiés\u00a0: l’examen ne change plus."))


def _save(exam: Exam) -> None:
    exam.save()
    for market in markets_of(exam.game):
        announce_to_all(market)
