"""Where each student stands with the exam."""

from typing import Literal, NamedTuple

from django.db.models import F, QuerySet

from arena.models import Seat
from dashboard.exams.models import Exam, Ruling, Sitting

State = Literal["expected", "admitted", "absent", "excused", "writing", "ended"]


class Candidate(NamedTuple):
    seat: Seat
    state: State
    sitting: Sitting | None
    rounds_played: int

    @property
    def score(self) -> float | None:
        """None while there is nothing to count."""
        if self.state == "absent":
            return 0
        return self.sitting.mark if self.sitting and self.state == "ended" else None

    @property
    def answers(self) -> int:
        """The questions that they have begun."""
        replies = self.sitting.replies.values() if self.sitting else ()
        return sum(bool(each["figures"]) for each in replies)


def candidates(exam: Exam, seats: QuerySet[Seat]) -> list[Candidate]:
    """Of these seats, those that are in the game or have a paper."""
    rulings = dict(Ruling.objects.filter(seat__in=seats).values_list("seat", "kind"))
    papers = exam.sittings.filter(seat__in=seats).defer("secret_exercises", "judgement")
    by_seat = {each.seat_id: each for each in papers.annotate(played=F("game__open_round") - 1)}
    found = []
    for seat in seats:
        if sitting := by_seat.get(seat.pk):
            sitting.seat = seat
        if sitting or seat.status == Seat.Status.ACTIVE:
            state = _state(exam, sitting, rulings.get(seat.pk))
            found.append(Candidate(seat, state, sitting, sitting.played if sitting else 0))
    return found


def _state(exam: Exam, sitting: Sitting | None, ruling: str | None) -> State:
    if sitting and sitting.is_writing:
        return "writing"
    if ruling == Ruling.Kind.EXCUSED:
        return "excused"
    if sitting:
        return "ended"
    if ruling == Ruling.Kind.ADMITTED:
        return "admitted"
    return "absent" if exam.is_over else "expected"
