"""Companies' annual reports, and their ratios. It reads the public figures, and nothing else."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.economy.portfolio.money import local_price
from arena.economy.portfolio.presence import price_fact
from arena.economy.results.public_figures import PublicMarket
from arena.economy.volumes import Figures
from arena.engine.inputs.setup import Setup
from arena.models import Team
from common.charts import Chart
from common.languages import Text
from common.numbers import quantity

NONE = "—"
REPORT = {
    _("Activité"): {
        "revenue": _("Chiffre d’affaires"),
        "export_revenue": _("Dont ventes à l’étranger"),
        "value_added": _("Valeur ajoutée"),
        "staff_costs": _("Charges de personnel"),
        "operating_result": _("Résultat d’exploitation"),
        "net_income": _("Résultat net"),
        "caf": _("Capacité d’autofinancement"),
        "dividends": _("Dividendes"),
        "headcount": _("Effectif"),
    },
    _("Bilan"): {
        "total_assets": _("Total du bilan"),
        "stock_value": _("Stocks"),
        "receivables": _("Créances clients"),
        "payables": _("Dettes fournisseurs"),
        "equity": _("Capitaux propres"),
        "debt": _("Dettes financières"),
        "frng": _("Fonds de roulement net global"),
        "bfr": _("Besoin en fonds de roulement"),
        "net_cash": _("Trésorerie nette"),
    },
}


class Ratio(NamedTuple):
    label: Text
    formula: Text
    part: str
    base: tuple[str, ...]  # Added together.
    unit: str = "percent"
    per_day: bool = False

    def of(self, public: Figures, days: int) -> float | None:
        """None over a base that is nil or negative, where a loss would read as a return."""
        base = sum(public[key] for key in self.base)
        return public[self.part] / base * (days if self.per_day else 1) if base > 0 else None

    def shown(self, value: float | None) -> str:
        return NONE if value is None else quantity(value, self.unit)


RATIOS = {
    "operating_margin": Ratio(
        _("Marge d’exploitation"),
        _("Résultat d’exploitation ÷ chiffre d’affaires"),
        "operating_result",
        ("revenue",),
    ),
    "return_on_capital": Ratio(
        _("Rentabilité économique"),
        _("Résultat d’exploitation ÷ (capitaux propres + dettes financières)"),
        "operating_result",
        ("equity", "debt"),
    ),
    "return_on_equity": Ratio(
        _("Rentabilité financière"), _("Résultat net ÷ capitaux propres"), "net_income", ("equity",)
    ),
    "value_added": Ratio(
        _("Taux de valeur ajoutée"),
        _("Valeur ajoutée ÷ chiffre d’affaires"),
        "value_added",
        ("revenue",),
    ),
    "exports": Ratio(
        _("Part de l’export"),
        _("Ventes à l’étranger ÷ chiffre d’affaires"),
        "export_revenue",
        ("revenue",),
    ),
    "productivity": Ratio(
        _("Valeur ajoutée par salarié"),
        _("Valeur ajoutée ÷ effectif"),
        "value_added",
        ("headcount",),
        "euros",
    ),
    "solvency": Ratio(
        _("Solvabilité"), _("Capitaux propres ÷ total du bilan"), "equity", ("total_assets",)
    ),
    "gearing": Ratio(
        _("Endettement"), _("Dettes financières ÷ capitaux propres"), "debt", ("equity",)
    ),
    "repayment": Ratio(
        _("Capacité de remboursement"), _("Dettes financières ÷ CAF"), "debt", ("caf",), "number"
    ),
    "stock_days": Ratio(
        _("Stocks, en jours"),
        _("Stocks ÷ chiffre d’affaires HT d’un jour"),
        "stock_value",
        ("revenue",),
        "count",
        per_day=True,
    ),
    "receivable_days": Ratio(
        _("Créances, en jours"),
        _("Créances clients ÷ chiffre d’affaires HT d’un jour"),
        "receivables",
        ("revenue",),
        "count",
        per_day=True,
    ),
    "bfr_days": Ratio(
        _("BFR, en jours"),
        _("BFR ÷ chiffre d’affaires HT d’un jour"),
        "bfr",
        ("revenue",),
        "count",
        per_day=True,
    ),
}


class Line(NamedTuple):
    key: str
    label: str
    cells: list[str]


def published_ratios(setup: Setup) -> dict[str, Ratio]:
    known = {"revenue", "net_income", *setup.economy.published}
    return {key: each for key, each in RATIOS.items() if {each.part, *each.base} <= known}


def comparison(setup: Setup, companies: Sequence[Figures]) -> list[Line]:
    """Each ratio for each company, then their median."""
    lines = []
    for key, ratio in published_ratios(setup).items():
        values = [ratio.of(public, setup.days) for public in companies]
        known = [value for value in values if value is not None]
        values.append(median(known) if known else None)
        lines.append(Line(key, str(ratio.label), [ratio.shown(value) for value in values]))
    return lines


def ratio_chart(setup: Setup, market: PublicMarket, ratio: Ratio, own: Team) -> Chart:
    def value(public: Figures) -> float | None:
        return ratio.of(public, setup.days)

    latest = {team: value(market.history[-1][team.key]) for team in market.teams}
    known = [each for each in latest.values() if each is not None]
    title = gettext("%(ratio)s : %(own)s chez vous, pour une médiane de %(median)s") % {
        "ratio": ratio.label,
        "own": ratio.shown(latest[own]),
        "median": ratio.shown(median(known) if known else None),
    }
    return market.chart(title, str(ratio.formula), value, ratio.unit, own)


def report_of(setup: Setup, years: Sequence[Figures]) -> dict[str, list[Line]]:
    """One company's, by section, with a cell for each round."""
    sections = {
        str(title): [
            Line(key, str(label), [quantity(public[key], unit) for public in years])
            for key, label in figures.items()
            for unit in ["count" if key == "headcount" else "euros"]
            if key in years[-1]
        ]
        for title, figures in REPORT.items()
    }
    sections[gettext("Ratios")] = [
        Line(key, str(each.label), [each.shown(each.of(public, setup.days)) for public in years])
        for key, each in published_ratios(setup).items()
    ]
    sections[gettext("Prix de vente")] = price_list(setup, years)
    return {title: lines for title, lines in sections.items() if lines}


def price_list(setup: Setup, columns: Sequence[Figures]) -> list[Line]:
    """A line for each product in each market where one of the columns sold it."""
    economy, lines = setup.economy, []
    for key, (product, name, _usual) in setup.listings.items() if setup.home else ():
        fact = price_fact(key)
        if any(fact in public for public in columns):
            market = economy.markets[name]
            cells = [local_price(market, each[fact]) if fact in each else NONE for each in columns]
            lines.append(Line(key, f"{economy.products[product].name}, {market.name}", cells))
    return lines
