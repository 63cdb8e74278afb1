"""Any of a company's indicators over any rounds, beside its rivals' where they are public."""

from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy

from arena.economy.results.indicators import INDICATORS, History, Indicator, shown_change
from arena.economy.results.public_figures import PublicMarket
from arena.engine.inputs.setup import Setup
from arena.models import Team
from arena.scenarios.economy import PUBLIC_FACTS
from common.charts import Chart, Series, round_labels
from common.numbers import quantity

EXPLORED = INDICATORS | {
    "price": Indicator(gettext_lazy("Prix"), "price", 0),
    "demand": Indicator(gettext_lazy("Demande reçue"), "count", 1),
    "sold": Indicator(gettext_lazy("Quantités vendues"), "count", 1),
    "unmet": Indicator(gettext_lazy("Ventes manquées"), "count", -1),
    "capacity": Indicator(gettext_lazy("Capacité"), "count", 0),
    "fixed_costs": Indicator(gettext_lazy("Charges fixes"), "euros", -1),
    "operating_result": Indicator(gettext_lazy("Résultat d’exploitation"), "euros", 1),
    "receivables": Indicator(gettext_lazy("Créances clients"), "euros", 0),
    "payables": Indicator(gettext_lazy("Dettes fournisseurs"), "euros", 0),
    "debt": Indicator(gettext_lazy("Emprunts"), "euros", 0),
    "equity": Indicator(gettext_lazy("Capitaux propres"), "euros", 1),
}


def explorable(setup: Setup) -> tuple[list[str], list[str]]:
    """The indicators that a team knows at its level, then the others that its trade has."""
    levels = [level.indicators for level in setup.economy.levels]
    known = [*PUBLIC_FACTS, *levels[0], "demand", "sold"]
    known += [key for keys in levels[1 : setup.level] for key in keys]
    others = [key for keys in levels[setup.level :] for key in keys]
    others += [key for key in EXPLORED if key not in INDICATORS]
    return list(dict.fromkeys(known)), [key for key in dict.fromkeys(others) if key not in known]


def explored_chart(
    key: str,
    team: Team,
    history: History,
    market: PublicMarket,
    rivals: Sequence[Team],
    rounds: range,
) -> Chart:
    """Rivals' figures come from the public record alone."""
    label, unit, *_rest = EXPLORED[key]
    shown = slice(rounds.start - 1, rounds.stop - 1)
    values = [facts.get(key) for facts in history[shown]]
    series = [Series(team.name, values, True, team.colour)]
    if key in PUBLIC_FACTS:
        series += [Series(r.name, market.values(r, key)[shown], False, r.colour) for r in rivals]
    is_private = rivals and key not in PUBLIC_FACTS
    return Chart(
        _finding(str(label), unit, values[0], values[-1], rounds),
        "line" if len(rounds) > 1 else "bar",
        unit,
        round_labels(rounds[-1], rounds[0]),
        series,
        gettext("Ce chiffre n’est pas public : vous ne voyez que le vôtre.") if is_private else "",
    )


def _finding(label: str, unit: str, first: float | None, last: float | None, rounds: range) -> str:
    if last is None:
        return label
    figures = {"label": label, "last": quantity(last, unit), "round": rounds[-1]}
    if first is None or not shown_change(last, first, unit):
        return gettext("%(label)s : %(last)s au tour %(round)s") % figures
    return gettext("%(label)s : de %(first)s à %(last)s") % {
        **figures,
        "first": quantity(first, unit),
    }
