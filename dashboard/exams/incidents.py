"""What a teacher does about a breakdown, an absence or a paper that must not count."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.locking import announce, announce_to_all
from arena.models import Seat
from common.jobs.queue import cancel_jobs
from common.refusals import RefusedError
from dashboard.exams.marking import mark_sitting
from dashboard.exams.models import Exam, Ruling, Sitting
from dashboard.exams.setting import lock_exam
from dashboard.exams.sittings import end_sitting, lock_sitting

# Time given to a whole room also reaches those whose own ran out this recently.
SAME_SESSION = timedelta(hours=1)


@transaction.atomic
def add_time(seat: Seat, minutes: int, author: str = "") -> None:
    """A paper that has ended is handed back, as it was."""
    exam = lock_exam(seat.game_id)
    sitting = _sitting_of(seat)
    if exam.is_released and sitting.ended_at:
        raise RefusedError(_("Cet élève a accès à son corrigé\u00a0: faites-le recommencer."))
    _extend(exam, [sitting.game_id], minutes, author)


@transaction.atomic
def add_time_for_all(game_ids: Collection[int], minutes: int, author: str = "") -> int:
    """For the students of these markets. Gives how many papers got it."""
    exam = lock_exam(min(game_ids))
    is_concerned = Q(ended_at=None)
    if not exam.is_released:
        is_concerned |= Q(ending=Sitting.Ending.TIME_UP, ended_at__gt=timezone.now() - SAME_SESSION)
    sittings = exam.sittings.filter(is_concerned, seat__game__in=game_ids).order_by("pk")
    if not (papers := list(sittings.values_list("game", flat=True))):
        raise RefusedError(_("Personne ne compose en ce moment."))
    _extend(exam, papers, minutes, author)
    return len(papers)


def _extend(exam: Exam, game_ids: Collection[int], minutes: int, author: str) -> None:
    for game_id in game_ids:
        sitting = lock_sitting(game_id)
        late = max(timedelta(0), timezone.now() - sitting.ends_at)
        sitting.usual_end += late + timedelta(minutes=minutes)
        sitting.added_minutes += minutes
        if sitting.ended_at:
            cancel_jobs(sitting.game, mark_sitting)
            sitting.ended_at, sitting.ending, sitting.judgement = None, "", None
            sitting.decisions_mark = sitting.questions_mark = None
            announce(sitting.seat.game, sitting.seat.team_id)
        sitting.save()
        announce_to_all(sitting.game)
    figures = {"minutes": minutes, "papers": len(game_ids)}
    exam.game.log.create(author=author, phrase=("exam_time_added", figures))


@transaction.atomic
def collect_paper(seat: Seat, author: str = "") -> None:
    exam, sitting = lock_exam(seat.game_id), _sitting_of(seat)
    if not sitting.ended_at:
        end_sitting(sitting.game_id, Sitting.Ending.COLLECTED)
        exam.game.log.create(author=author, phrase=("exam_collected", {}))


@transaction.atomic
def erase_paper(seat: Seat, sitting_id: int, author: str = "") -> None:
    """The student may then start again, in another world."""
    exam = lock_exam(seat.game_id)
    if sitting := exam.sittings.filter(pk=sitting_id, seat=seat).first():
        sitting.delete()
        rule(seat, Ruling.Kind.ADMITTED)
        exam.game.log.create(author=author, phrase=("exam_erased", {}))


@transaction.atomic
def rule(seat: Seat, kind: Ruling.Kind | None) -> None:
    lock_exam(seat.game_id)
    if kind:
        Ruling.objects.update_or_create(seat=seat, defaults={"kind": kind})
    else:
        Ruling.objects.filter(seat=seat).delete()
    announce(seat.game, seat.team_id)


def _sitting_of(seat: Seat) -> Sitting:
    if sitting := Sitting.objects.filter(seat=seat).first():
        return sitting
    raise RefusedError(_("Cet élève n’a pas commencé."))
