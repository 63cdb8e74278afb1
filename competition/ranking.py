"""The ranking as pages show it: each rank with its six parts and its reason."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.models import Game, Round, Team
from common.charts import Chart, Series, round_labels
from common.languages import ngettext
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
from competition.options import ranking_options


class RankedTeam(NamedTuple):
    team: Team
    rank: int
    ipg: float
    parts: list[tuple[Dimension, float | None]]  # None where the reader may not see it.
    reason: str
    climb: int  # Places gained since the round before.


def weighted_dimensions(game: Game) -> list[Dimension]:
    weights = ranking_options(game).ipg_weights or WEIGHTS
    total = sum(weights.values())
    return [d._replace(weight=round(100 * weights.get(d.key, 0) / total)) for d in DIMENSIONS]


def _standings(game: Game, first: int, last: int) -> list[dict[str, Standing]]:
    """For each of those rounds, by company."""
    rounds = Round.objects.filter(game=game.pk, number__range=(first, last))
    stored = rounds.values_list("scoring__standings", flat=True)
    return [{row[0]: Standing(*row) for row in standings} for standings in stored if standings]


def ranks_after(game: Game, number: int) -> dict[str, tuple[int, int]]:
    """Each company's rank and the places that it gained. A whole class asks at once, so they are
    read once for each revision of the game."""
    return _ranks(game, number, (game.slug, game.revision))


@lru_cache(maxsize=256)
def _ranks(game: Game, number: int, version: object) -> dict[str, tuple[int, int]]:
    tables = _standings(game, number - 1, number)
    return {key: (now.rank, tables[0][key].rank - now.rank) for key, now in tables[-1].items()}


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
        return _standings(self._game, first, self._number)

    @cached_property
    def places(self) -> list[RankedTeam]:
        return [self._place(standing, self._table) for standing in self._table]

    @cached_property
    def own(self) -> RankedTeam:
        assert self.reader
        return self._place(self._latest[-1][self.reader.key], self._table)

    @cached_property
    def history(self) -> list[dict[str, Standing]]:
        return self._rounds_from(1)

    def trend(self) -> Chart:
        series = [
            Series(t.name, [each[key].ipg for each in self.history], t == self.reader, t.colour)
            for key, t in self.teams.items()
        ]
        labels, subject = round_labels(len(self.history)), _("L’IPG, tour après tour")
        return Chart(self._lead(), "line", "number", labels, series, subject)

    def profile(self, place: RankedTeam) -> Chart:
        table = self._latest[-1].values()
        mean = [
            # With two teams of pupils, the mean would give the other's Maîtrise away.
            None
            if self.reader and each.key == MASTERY
            else fmean(s.dimensions[each.key] for s in table)
            for each in DIMENSIONS
        ]
        team, scores = place.team, [score for _dimension, score in place.parts]
        counted = [(score or 0, str(each.label)) for each, score in place.parts if each.weight]
        extremes = {"best": max(counted)[1], "worst": min(counted)[1]}
        return Chart(
            _("Point fort : %(best)s. Point faible : %(worst)s") % extremes
            if len(counted) > 1
            else extremes["best"],
            "scores",
            "count",
            [str(each.label) for each in DIMENSIONS],
            [
                Series(team.name, scores, True, team.colour),
                Series(_("Moyenne du marché"), mean, colour="slate"),
            ],
            _("Le profil de l’équipe %(team)s, sur 100") % {"team": team.name},
        )

    def _lead(self) -> str:
        leaders = [{key for key, each in table.items() if each.rank == 1} for table in self.history]
        if len(leaders[-1]) > 1:
            return _("La première place est partagée")
        since = len(leaders)
        while since > 1 and leaders[since - 2] == leaders[-1]:
            since -= 1
        title = (
            _("%(name)s prend la tête")
            if since == len(leaders)
            else _("%(name)s mène depuis le tour %(number)s")
        )
        return title % {"name": self.teams[min(leaders[-1])].name, "number": since}

    def _place(self, standing: Standing, table: Sequence[Standing]) -> RankedTeam:
        team = self.teams[standing.company]
        is_readable = self.reader in (None, team)
        parts: list[tuple[Dimension, float | None]] = [
            (each, standing.dimensions[each.key] if is_readable or each.key != MASTERY else None)
            for each in self.dimensions
        ]
        before = self._latest[0][standing.company].rank
        reason = self._reason(standing, table)
        return RankedTeam(team, standing.rank, standing.ipg, parts, reason, before - standing.rank)

    def _reason(self, standing: Standing, table: Sequence[Standing]) -> str:
        if above := [other for other in table if other.rank < standing.rank]:
            return self._gap(above[-1], standing)
        if tied := [other for other in table if other.rank == 1 and other is not standing]:
            return _("À égalité parfaite avec %(name)s.") % {"name": self.teams[tied[0].company]}
        gap = _shown_gap(standing, table[1])
        lead = (
            _("En tête, avec %(points)s d’avance. Point fort : « %(best)s ».")
            if gap
            else _("En tête, d’un cheveu. Point fort : « %(best)s ».")
        )
        public = (each for each in self.dimensions if each.key != MASTERY and each.weight)
        best = max(public, key=lambda each: standing.dimensions[each.key], default=DIMENSIONS[0])
        return lead % {"points": _points(gap), "best": best.label}

    def _gap(self, ahead: Standing, behind: Standing) -> str:
        words = {"ahead": self.teams[ahead.company].name, "behind": self.teams[behind.company].name}
        if not (lead := _shown_gap(ahead, behind)):
            close = _("%(ahead)s devance %(behind)s d’un cheveu.") % words
            return f"{close} {_what_decides(ahead, behind)}"

        def edge(each: Dimension) -> float:
            return each.weight * (ahead.dimensions[each.key] - behind.dimensions[each.key])

        words["points"] = _points(lead)
        main = max((each for each in self.dimensions if each.key != MASTERY), key=edge)
        if edge(main) <= 0:
            return (
                _(
                    "%(ahead)s devance %(behind)s de %(points)s, "
                    "grâce à ses réponses aux situations."
                )
                % words
            )
        pair = ahead.dimensions[main.key], behind.dimensions[main.key]
        decimals = next((n for n in (0, 1) if number(pair[0], n) != number(pair[1], n)), 2)
        high, low = (number(score, decimals) for score in pair)
        return _(
            "%(ahead)s devance %(behind)s de %(points)s, surtout sur la dimension "
            "« %(dimension)s » (%(high)s contre %(low)s)."
        ) % {**words, "dimension": main.label, "high": high, "low": low}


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
        return _("L’écart d’IPG est de moins d’un dixième de point.")
    if differ(ahead.dimensions[FINANCIAL], behind.dimensions[FINANCIAL]):
        return _("À IPG égal, la dimension financière départage.")
    return _("À IPG et dimension financière égaux, la trésorerie nette départage.")


def _points(lead: Decimal) -> str:
    words = ngettext("%(count)s\u00a0point", "%(count)s\u00a0points", int(lead))
    return words % {"count": number(lead, 1)}
