"""The ranking as pages show it: each rank with its six parts and its reason."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from arena.models import Game, Team
from common.charts import Chart, Series, round_labels
from common.numbers import number
from competition.ipg import (
    DIMENSIONS,
    FINANCIAL,
    MASTERY,
    TIE_DECIMALS,
    WEIGHTS,
    Dimension,
    Standing,
)


class Place(NamedTuple):
    team: Team
    rank: int
    ipg: float
    parts: list[tuple[Dimension, float | None]]  # None where the reader may not see it.
    reason: str
    climb: int  # Places gained since the round before.


def weighted_dimensions(game: Game) -> list[Dimension]:
    weights = game.ipg_weights or WEIGHTS
    total = sum(weights.values())
    return [d._replace(weight=round(100 * weights.get(d.key, 0) / total)) for d in DIMENSIONS]


class Ranking:
    """After round `number`, as `reader` may see it. No reader means the teacher."""

    def __init__(self, game: Game, number: int, reader: Team | None = None) -> None:
        self.reader = reader
        self.dimensions = weighted_dimensions(game)
        self.teams = {team.key: team for team in game.teams.all()}
        self._game, self._number = game, number
        self._latest = self._rounds_from(number - 1)
        self._table = list(self._latest[-1].values())

    def _rounds_from(self, first: int) -> list[dict[str, Standing]]:
        rounds = self._game.rounds.filter(number__range=(first, self._number))
        stored = rounds.values_list("scoring__standings", flat=True)
        return [{row[0]: Standing(*row) for row in standings} for standings in stored if standings]

    @cached_property
    def places(self) -> list[Place]:
        return [self._place(standing, self._table) for standing in self._table]

    @cached_property
    def own(self) -> Place:
        assert self.reader
        return self._place(self._latest[-1][self.reader.key], self._table)

    @cached_property
    def history(self) -> list[dict[str, Standing]]:
        return self._rounds_from(1)

    def trend(self) -> Chart:
        series = [
            Series(team.name, [each[key].ipg for each in self.history], team == self.reader)
            for key, team in self.teams.items()
        ]
        return Chart(
            "L’IPG, tour après tour", "line", "number", round_labels(len(self.history)), series
        )

    def radar(self, place: Place) -> Chart:
        table = self._latest[-1].values()
        mean = [
            # With two teams of pupils, the mean would give the other's Maîtrise away.
            None
            if self.reader and each.key == MASTERY
            else fmean(s.dimensions[each.key] for s in table)
            for each in DIMENSIONS
        ]
        own = Series(place.team.name, [score for _, score in place.parts], is_highlighted=True)
        labels = [each.label for each in DIMENSIONS]
        series = [own, Series("Moyenne du marché", mean)]
        return Chart(f"Le profil de l’équipe {place.team}", "radar", "count", labels, series)

    def _place(self, standing: Standing, table: Sequence[Standing]) -> Place:
        team = self.teams[standing.company]
        is_readable = self.reader in (None, team)
        parts: list[tuple[Dimension, float | None]] = [
            (each, standing.dimensions[each.key] if is_readable or each.key != MASTERY else None)
            for each in self.dimensions
        ]
        before = self._latest[0][standing.company].rank
        reason = self._reason(standing, table)
        return Place(team, standing.rank, standing.ipg, parts, reason, before - standing.rank)

    def _reason(self, standing: Standing, table: Sequence[Standing]) -> str:
        if above := [other for other in table if other.rank < standing.rank]:
            return self._gap(above[-1], standing)
        if tied := [other for other in table if other.rank == 1 and other is not standing]:
            return f"À égalité parfaite avec {self.teams[tied[0].company]}."
        gap = _shown_gap(standing, table[1])
        lead = f"avec {_points(gap)} d’avance" if gap else "d’un cheveu"
        public = (each for each in self.dimensions if each.key != MASTERY and each.weight)
        best = max(public, key=lambda each: standing.dimensions[each.key], default=DIMENSIONS[0])
        return f"En tête, {lead}. Point fort\u00a0: «\u00a0{best.label}\u00a0»."

    def _gap(self, ahead: Standing, behind: Standing) -> str:
        opening = f"{self.teams[ahead.company]} devance {self.teams[behind.company]}"
        if not (lead := _shown_gap(ahead, behind)):
            return f"{opening} d’un cheveu. {_what_decides(ahead, behind)}"

        def edge(each: Dimension) -> float:
            return each.weight * (ahead.dimensions[each.key] - behind.dimensions[each.key])

        opening += f" de {_points(lead)}"
        main = max((each for each in self.dimensions if each.key != MASTERY), key=edge)
        if edge(main) <= 0:
            return f"{opening}, grâce à ses réponses aux situations."
        pair = ahead.dimensions[main.key], behind.dimensions[main.key]
        decimals = next((n for n in (0, 1) if number(pair[0], n) != number(pair[1], n)), 2)
        scores = " contre ".join(number(score, decimals) for score in pair)
        return f"{opening}, surtout sur la dimension «\u00a0{main.label}\u00a0» ({scores})."


def _shown_gap(ahead: Standing, behind: Standing) -> Decimal:
    """Between the figures on the page, so that a reader who subtracts them finds the same."""
    first, second = (
        Decimal(str(each.ipg)).quantize(Decimal("0.1"), ROUND_HALF_UP) for each in (ahead, behind)
    )
    return first - second


def _what_decides(ahead: Standing, behind: Standing) -> str:
    def differ(first: float, second: float) -> bool:
        return round(first, TIE_DECIMALS) != round(second, TIE_DECIMALS)

    if differ(ahead.ipg, behind.ipg):
        return "L’écart d’IPG est de moins d’un dixième de point."
    if differ(ahead.dimensions[FINANCIAL], behind.dimensions[FINANCIAL]):
        return "À IPG égal, la dimension financière départage."
    return "À IPG et dimension financière égaux, la trésorerie nette départage."


def _points(lead: Decimal) -> str:
    return f"{number(lead, 1)}\u00a0point{'s' if lead >= 2 else ''}"
