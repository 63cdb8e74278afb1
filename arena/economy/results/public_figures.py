"""What is public: every company's price, share, revenue and result."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.volumes import Figures
from arena.models import Game, Team
from common.charts import Chart, Series, round_labels
from common.languages import ngettext
from common.numbers import euros, percent

Reader = Callable[[Figures], float | None]


class PublicCompany(NamedTuple):
    team: Team
    public: Figures
    total: float  # Its results since the start.


class PublicMarket(NamedTuple):
    teams: Sequence[Team]
    history: Sequence[Mapping[str, Figures]]  # By round, then by company.
    is_price_a_mean: bool

    @property
    def companies(self) -> list[PublicCompany]:
        """Those that have earned most come first."""
        rows = [
            PublicCompany(team, self.history[-1][team.key], sum(self.values(team, "net_income")))
            for team in self.teams
        ]
        return sorted(rows, key=lambda row: -row.total)

    def values(self, team: Team, key: str) -> list[float]:
        return [public[team.key][key] for public in self.history]

    def charts(self, own: Team | None = None) -> list[Chart]:
        price = _("Prix moyen") if self.is_price_a_mean else _("Prix de vente")
        return [
            self.chart(self._cheapest(own), price, itemgetter("price"), "price", own),
            self.chart(
                self._largest(), _("Parts de marché"), itemgetter("market_share"), "percent", own
            ),
            self.chart(self._richest(), _("Résultat net"), itemgetter("net_income"), "euros", own),
        ]

    def chart(self, title: str, subject: str, read: Reader, unit: str, own: Team | None) -> Chart:
        lines = [
            Series(t.name, [read(public[t.key]) for public in self.history], t == own, t.colour)
            for t in self.teams
        ]
        if len(self.history) > 1:
            return Chart(title, "line", unit, round_labels(len(self.history)), lines, subject)
        lines.sort(key=lambda line: -(line.values[0] or 0))  # A single point draws no line.
        bars = Series(subject, [line.values[0] for line in lines])
        names, colours = [line.name for line in lines], [line.colour for line in lines]
        return Chart(title, "bar", unit, names, [bars], subject, colours)

    def _latest(self, key: str) -> dict[Team, float]:
        return {team: self.history[-1][team.key][key] for team in self.teams}

    def _leader(self, key: str) -> tuple[str, float]:
        """No name if the first place is shared."""
        latest = self._latest(key)
        best = max(latest.values())
        first, *others = [team for team, value in latest.items() if value == best]
        return "" if others else first.name, best

    def _cheapest(self, own: Team | None) -> str:
        prices = self._latest("price")
        low, high = min(prices.values()), max(prices.values())
        if low == high:
            return _("Tout le monde vend à %(price)s") % {"price": euros(low, 2)}
        if not own:
            span = {"low": euros(low, 2), "high": euros(high, 2)}
            return _("Les prix vont de %(low)s à %(high)s") % span
        if not (cheaper := sum(price < prices[own] for price in prices.values())):
            return _("Personne ne vend moins cher que vous")
        return ngettext(
            "%(count)s concurrent vend moins cher que vous",
            "%(count)s concurrents vendent moins cher que vous",
            cheaper,
        ) % {"count": cheaper}

    def _largest(self) -> str:
        name, share = self._leader("market_share")
        if not name:
            return _("Aucune entreprise ne mène seule")
        return _("%(name)s mène, avec %(share)s des ventes") % {
            "name": name,
            "share": percent(share),
        }

    def _richest(self) -> str:
        name, result = self._leader("net_income")
        if result < 0:
            return _("Toutes les entreprises perdent de l’argent")
        if not name:
            return _("Aucune entreprise ne gagne plus que toutes les autres")
        return _("%(name)s gagne le plus : %(amount)s") % {"name": name, "amount": euros(result)}


def market_of(game: Game, number: int) -> PublicMarket:
    rules = game.economy_rules
    history = list(game.rounds.filter(number__lte=number).values_list("public", flat=True))
    return PublicMarket(
        list(game.teams.all()), history, bool(rules and len(rules.economy.products) > 1)
    )
