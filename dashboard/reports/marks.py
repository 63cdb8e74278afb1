"""Marks out of 20. docs/teaching/marks.md gives the rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.extensions import MARK_PARTS
from arena.games.seats.claims import RegisterLine
from arena.models import Game, Seat
from common.charts import Chart, Series
from common.languages import SOURCE_LANGUAGE, speaking
from common.numbers import number
from competition import ipg
from competition.options import ranking_options
from competition.scoring import round_scores
from dashboard.peers.factors import multipliers_of
from dashboard.reports.mark_parts import COMPANY, SITUATIONS, Part, parts_of
from dashboard.reports.models import Absence, Adjustment, Scheme
from dashboard.reports.pupils import counted_rounds, pupils_of
from pedagogy.models import Grade, Participation
from pedagogy.situations.options import situation_options

TOP = Decimal(20)
BAND = 2  # The width of the spread's bars, in points.

Steps = Sequence[tuple[int, float]]  # Rounds, each with a score from 0 to 1.


class Attendance(NamedTuple):
    round_number: int
    came: bool
    is_excused: bool | None  # None until the teacher has ruled.

    @property
    def is_proposed(self) -> bool:
        return not self.came and self.is_excused is None


@dataclass(frozen=True)
class Mark:
    line: RegisterLine
    adjustment: Adjustment
    rounds: tuple[Attendance, ...] = ()  # Empty for a pupil who never played.
    earned: Mapping[str, float] = field(default_factory=dict)  # From 0 to 1, by part that counts.
    steps: Mapping[str, Steps] = field(default_factory=dict)  # By part that rounds make up.
    multiplier: Decimal | None = None  # What peer ratings do to the team's parts, rounded.
    blended: Decimal | None = None  # Out of 20.

    @cached_property
    def scores(self) -> dict[str, Decimal | None]:
        """Out of 20 by part, or None where nothing counts."""
        return defaultdict(lambda: None, {key: _out_of_20(s) for key, s in self.earned.items()})

    @property
    def situations(self) -> Decimal | None:
        return self.scores[SITUATIONS]

    @property
    def company(self) -> Decimal | None:
        return self.scores[COMPANY]

    def by_round(self, part: str) -> list[tuple[int, Decimal]]:
        return [(number, _out_of_20(score)) for number, score in self.steps.get(part, ())]

    @property
    def reference(self) -> str:
        return self.line.reference

    @property
    def team_name(self) -> str:
        seat = self.line.seat
        if not seat or not seat.team:
            return ""
        return (
            f"{seat.game.market_letter} · {seat.team}" if seat.game.seminar_id else seat.team.name
        )

    @property
    def excused(self) -> list[int]:
        return [each.round_number for each in self.rounds if each.is_excused]

    @property
    def excused_rounds(self) -> str:
        return " ".join(_("T%(number)s") % {"number": each} for each in self.excused)

    @property
    def remarks(self) -> list[str]:
        """The team, then whatever makes this mark differ from the plain blend."""
        seat, points = self.line.seat, self.adjustment.points
        remarks = [
            self.team_name,
            _("hors partie") if seat and seat.status == Seat.Status.REMOVED else "",
            _("a quitté la classe") if self.line.entry and self.line.entry.has_left else "",
            _("sans %(excused_rounds)s") % {"excused_rounds": self.excused_rounds}
            if self.excused_rounds
            else "",
        ]
        if self.adjustment.override is not None:
            remarks.append(_("note imposée"))
        elif points:
            remarks.append(_("%(points)s\u00a0pt") % {"points": written(points, signed=True)})
        return list(filter(None, remarks))

    @cached_property
    def value(self) -> Decimal | None:
        if self.adjustment.override is not None:
            return self.adjustment.override
        if self.blended is None:
            return None
        return min(TOP, max(Decimal(0), self.blended + self.adjustment.points))

    @property
    def text(self) -> str:
        """As a mark book has it."""
        if self.value is None:
            return _("Disp") if self.rounds else _("Abs")
        return written(self.value)

    @property
    def for_pronote(self) -> str:
        """Pronote reads French, whoever pastes it."""
        with speaking(SOURCE_LANGUAGE):
            return self.text


def written(mark: Decimal, *, signed: bool = False) -> str:
    return number(mark, 2, signed=signed).removesuffix("0")


def scheme_of(game: Game) -> Scheme:
    return Scheme.objects.filter(game=game).first() or Scheme(game_id=game.pk)


class MarkBook:
    """Everyone's mark under `scheme`, by default the saved one."""

    def __init__(
        self, game: Game, scheme: Scheme | None = None, register: list[RegisterLine] | None = None
    ) -> None:
        self.game, self.scheme = game, scheme or scheme_of(game)
        self.rounds = counted_rounds(game)
        self._read_grades()
        self._bounded_ipg = _bounded_ipg(game)
        self._teams: dict[int, dict[int, str]] = defaultdict(dict)  # By seat, then by round.
        self._spared: dict[int, set[str]] = defaultdict(set)
        seated = Participation.objects.filter(seat__game=game)
        for seat, each, team, spared in seated.values_list(
            "seat", "round_number", "team__number", "spared"
        ):
            self._teams[seat][each] = str(team)
            self._spared[seat].update(spared)
        absences = Absence.objects.filter(seat__game=game)
        self._rulings = {
            (seat, number): is_excused
            for seat, number, is_excused in absences.values_list(
                "seat", "round_number", "is_excused"
            )
        }
        self._adjustments = {(a.seat_id, a.entry_id): a for a in game.adjustments.all()}
        self.parts = parts_of(game, self.scheme)
        shown = {part.key for part in self.parts}
        self._added = {part.key: part.scores(game) for part in MARK_PARTS if part.key in shown}
        self._multipliers = multipliers_of(game)
        self.has_peer_factor = bool(self._multipliers)
        self.marks = [self._mark(line) for line in pupils_of(game, register)]

    @property
    def books(self) -> Sequence["MarkBook"]:
        """One for each game that it covers."""
        return [self]

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def has_marks(self) -> bool:
        """An exam may be all that there is."""
        return bool(self.rounds) or any(self._added.values())

    @cached_property
    def values(self) -> list[Decimal]:
        return sorted(mark.value for mark in self.marks if mark.value is not None)

    @property
    def summary(self) -> list[tuple[str, Decimal]]:
        if not (values := self.values):
            return []
        return [
            (_("Moyenne"), _tenths(sum(values) / Decimal(len(values)))),
            (_("Médiane"), _tenths(median(values))),
            (_("Note la plus basse"), values[0]),
            (_("Note la plus haute"), values[-1]),
        ]

    @property
    def spread(self) -> Chart:
        floors = range(0, int(TOP), BAND)
        bands = [min(int(value) // BAND * BAND, floors[-1]) for value in self.values]
        labels = [f"{floor}\u2013{floor + BAND}" for floor in floors]
        pupils = Series(_("Élèves"), [bands.count(floor) for floor in floors])
        return Chart(_("La répartition des notes"), "bar", "count", labels, [pupils])

    def _read_grades(self) -> None:
        self.scripted: dict[str, int] = {}  # Those that were posed, with their round.
        self._scores: dict[tuple[int, str], float] = {}
        self._answered: set[tuple[int, int]] = set()
        grades = Grade.objects.filter(seat__game=self.game).order_by("round_number", "pk")
        for seat, round_number, key, is_scripted, total, answered_at in grades.values_list(
            "seat", "round_number", "key", "scripted", "total", "answered_at"
        ):
            if answered_at:
                self._answered.add((seat, round_number))
            if is_scripted and key not in situation_options(self.game).skipped_situations:
                self.scripted[key] = round_number
                self._scores[seat, key] = total

    def _mark(self, line: RegisterLine) -> Mark:
        seat, entry = line.seat, line.entry
        adjustment = (
            self._adjustments.get((seat.pk if seat else None, None))
            or self._adjustments.get((None, entry.pk if entry else None))
            or Adjustment(points=Decimal(0))
        )
        if not seat:
            return Mark(line, adjustment)
        earned = {
            key: float(scores[seat.pk]) / int(TOP)
            for key, scores in self._added.items()
            if seat.pk in scores
        }
        has_worked_alone = any(
            earned.get(p.key) for p in self.parts if p.share and not p.is_collective
        )
        if not has_worked_alone and not any(self._came(seat, each) for each in self.rounds):
            # What they earned alone is shown all the same, so that it can be given a share.
            alone = {p.key for p in self.parts if not p.is_collective}
            return Mark(line, adjustment, earned={k: earned[k] for k in alone & set(earned)})
        rounds = tuple(
            Attendance(each, self._came(seat, each), self._ruling(seat, each))
            for each in self.rounds
        )
        counted = [each.round_number for each in rounds if not each.is_excused]
        situations, company = self._situations(seat, counted), self._company(seat, counted)
        if situations:
            earned[SITUATIONS] = fmean(score for __, score in situations)
        if company:  # Round t weighs t, as in the IPG itself.
            earned[COMPANY] = fmean([score for __, score in company], [t for t, __ in company])
        multiplier = self._multipliers.get(seat.pk)
        return Mark(
            line,
            adjustment,
            rounds,
            earned,
            {SITUATIONS: situations, COMPANY: company},
            None if multiplier is None else Decimal(f"{multiplier:.2f}"),
            _blend(self.parts, earned, multiplier),
        )

    def _came(self, seat: Seat, round_number: int) -> bool:
        """With one computer a team, a pupil plays through the team's answers."""
        return seat.attended(round_number) or (seat.pk, round_number) in self._answered

    def _ruling(self, seat: Seat, round_number: int) -> bool | None:
        """A round that closed before a pupil was let in is excused, unless the teacher says no."""
        is_earlier = round_number < min(self._teams[seat.pk], default=0)
        by_default = True if is_earlier and not self._came(seat, round_number) else None
        return self._rulings.get((seat.pk, round_number), by_default)

    def _situations(self, seat: Seat, counted: list[int]) -> Steps:
        return [
            (round_number, self._scores.get((seat.pk, key), 0))
            for key, round_number in self.scripted.items()
            if round_number in counted and key not in self.scheme.unmarked
            if key not in self._spared[seat.pk]
        ]

    def _company(self, seat: Seat, counted: list[int]) -> Steps:
        return [
            (each, self._bounded_ipg[each][team] / 100)
            for each in counted
            if (team := self._team_in(seat, each))
        ]

    def _team_in(self, seat: Seat, round_number: int) -> str:
        """For a round spent out of the game: the team that the pupil left, or else their first."""
        if teams := self._teams[seat.pk]:
            return teams[max((each for each in teams if each <= round_number), default=min(teams))]
        return seat.team.key if seat.team else ""


def _blend(
    parts: Sequence[Part], earned: Mapping[str, float], multiplier: float | None
) -> Decimal | None:
    """The peer factor multiplies what the team earned together, which stays within 20."""
    if not (counted := [part for part in parts if part.share and part.key in earned]):
        return None
    together = [part for part in counted if part.is_collective]
    points = sum(part.share * earned[part.key] for part in together)
    if multiplier is not None:
        points = min(points * multiplier, sum(part.share for part in together))
    points += sum(part.share * earned[part.key] for part in counted if not part.is_collective)
    return _out_of_20(points / sum(part.share for part in counted))


def _bounded_ipg(game: Game) -> dict[int, dict[str, float]]:
    """By round, then by company: on the bounds alone, and without Maîtrise."""
    weights = {**(ranking_options(game).ipg_weights or ipg.WEIGHTS), ipg.MASTERY: 0}
    if not any(weights.values()):
        weights = {**ipg.WEIGHTS, ipg.MASTERY: 0}
    return {
        round_number: {key: ipg.overall(score.bounded, weights) for key, score in scores.items()}
        for round_number, scores in enumerate(round_scores(game), 1)
    }


def _out_of_20(share: float) -> Decimal:
    # Through nine decimals, so that float noise cannot turn 12.25 into 12.2.
    return _tenths(Decimal(f"{share:.9f}") * TOP)


def _tenths(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.1"), ROUND_HALF_UP)
