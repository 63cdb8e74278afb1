"""The jury's scores, out of 20. Each criterion takes the mean of the jurors who marked it, and a
score is the weighted mean of the criteria that somebody marked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from arena.models import Game, Seat
from dashboard.meeting.models import Hearing, Juror, Presence, Sheet
from dashboard.meeting.options import TOP_LEVEL, Criterion, rubric_of

PART = "jury"  # Its key among the parts of a mark.
ROUNDING = 0.051  # A published score is rounded to a tenth.

Levels = Mapping[str, int]


class Heard(NamedTuple):
    team_id: int
    sheet_id: int
    levels: Levels


class Score(NamedTuple):
    means: list[tuple[Criterion, Decimal | None]]

    @property
    def total(self) -> Decimal | None:
        marked = [(each.weight, mean) for each, mean in self.means if mean is not None]
        weights = sum(weight for weight, __ in marked)
        return Decimal(sum(weight * mean for weight, mean in marked)) / weights if marked else None

    @property
    def is_complete(self) -> bool:
        return all(mean is not None for __, mean in self.means)


class Verdict:
    """All that a game's jury has marked, read in three queries."""

    def __init__(self, game: Game) -> None:
        self.rubric = rubric_of(game)
        self.sheets: dict[int, list[Sheet]] = defaultdict(list)
        for sheet in Sheet.objects.filter(team__game=game).select_related("juror").defer("setters"):
            self.sheets[sheet.team_id].append(sheet)
        self.hearings: dict[int, list[Heard]] = defaultdict(list)
        heard = Hearing.objects.filter(seat__game=game)
        for row in heard.values_list("seat", "sheet__team", "sheet", "levels"):
            self.hearings[row[0]].append(Heard(*row[1:]))
        self.presence = dict(Presence.objects.filter(seat__game=game).values_list("seat", "status"))
        self._team_means = {
            team_id: {
                each.key: _mean(each, (sheet.levels for sheet in sheets)) for each in self.rubric
            }
            for team_id, sheets in self.sheets.items()
        }

    def of_team(self, team_id: int) -> Score:
        """On the criteria that its members share."""
        means = self._team_means.get(team_id, {})
        return Score([(c, means.get(c.key)) for c in self.rubric if not c.is_individual])

    def team_heard_with(self, seat: Seat) -> int | None:
        """None for a student who came after the jury had marked."""
        teams = [each.team_id for each in self.hearings.get(seat.pk, ())]
        if self.presence.get(seat.pk) == Presence.Status.PRESENT or seat.team_id in teams:
            return seat.team_id
        return teams[-1] if teams else None

    def of_student(self, seat: Seat) -> Score:
        shared = self._team_means.get(self.team_heard_with(seat) or 0, {})
        return Score(
            [
                (c, self.own_mean(seat, c) if c.is_individual else shared.get(c.key))
                for c in self.rubric
            ]
        )

    def mark(self, seat: Seat) -> Decimal | None:
        match self.presence.get(seat.pk):
            case Presence.Status.ABSENT:
                return Decimal(0)
            case Presence.Status.EXCUSED:
                return None
        return self.of_student(seat).total

    def jurors_of(self, team_id: int) -> list[Juror]:
        return [sheet.juror for sheet in self.sheets.get(team_id, ())]

    def lacks_marks(self, seats: Iterable[Seat]) -> bool:
        away = (Presence.Status.ABSENT, Presence.Status.EXCUSED)
        present = (seat for seat in seats if self.presence.get(seat.pk) not in away)
        return not all(self.of_student(seat).is_complete for seat in present)

    def own_mean(self, seat: Seat, criterion: Criterion) -> Decimal | None:
        return _mean(criterion, (each.levels for each in self.hearings.get(seat.pk, ())))

    def own_levels(self, seat: Seat, sheet: Sheet) -> Levels:
        heard = self.hearings.get(seat.pk, ())
        return next((each.levels for each in heard if each.sheet_id == sheet.pk), {})


def jury_scores(game: Game) -> dict[int, Decimal]:
    verdict = Verdict(game)
    marks = {seat.pk: verdict.mark(seat) for seat in game.seats.only("team", "game")}
    return {seat_id: mark for seat_id, mark in marks.items() if mark is not None}


def published_score(game: Game, seat: Seat) -> Score | None:
    """The detail of the jury's part of a published mark, while it still adds up to that part."""
    mark = game.published_marks.filter(seat=seat).first()
    parts = {part["key"]: part["score"] for part in mark.workings["parts"]} if mark else {}
    if parts.get(PART) is None:
        return None
    score = Verdict(game).of_student(seat)
    is_same = score.total is not None and abs(float(score.total) - parts[PART]) < ROUNDING
    return score if is_same else None


def _mean(criterion: Criterion, sheets: Iterable[Levels]) -> Decimal | None:
    given = [levels[criterion.key] for levels in sheets if criterion.key in levels]
    return Decimal(20 * sum(given)) / (TOP_LEVEL * len(given)) if given else None
