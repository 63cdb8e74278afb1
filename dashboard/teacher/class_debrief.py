"""A closed round, ready to discuss with the whole class. No pupil is named in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from django.utils.text import Truncator

from arena.models import Game, Turn
from common.numbers import euros, number, quantity
from dashboard.teacher.examples import made_up_versions
from dashboard.teacher.mistakes import Mistake, count_mistakes, graded_answers, traps_in

QUESTIONS = 3
LONGEST_LABEL = 16
Companies = Mapping[str, Mapping[str, float]]  # Each one's facts, by name.


class Axis(NamedTuple):
    fact: str
    label: str
    unit: str

    def drawn(self, facts: Mapping[str, float]) -> float:
        return facts[self.fact] if self.unit == "count" else facts[self.fact] / 100

    def layout(self, values: Sequence[float]) -> dict[str, Any]:
        """With a margin around the points, for their names."""
        low, high = min(values), max(values)
        margin = (high - low or abs(high) or 1) / 6
        suffix = "" if self.unit == "count" else "\u00a0€"
        title = {"text": self.label, "standoff": 12}
        ticks = {"ticksuffix": suffix, "tickformat": ",~r", "showgrid": True}
        return {"title": title, "range": [low - margin, high + margin], **ticks}


PRICE, SOLD = Axis("price", "Prix", "price"), Axis("sold", "Quantités vendues", "count")
RESULT = Axis("net_income", "Résultat net", "euros")
CASH = Axis("net_cash", "Trésorerie nette", "euros")


@dataclass(frozen=True)
class Cloud:
    """A point for each company, as components/chart.html draws it."""

    title: str
    x: Axis
    y: Axis
    companies: Companies

    @property
    def labels(self) -> list[str]:
        return [self.x.label, self.y.label]

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        return [
            (name, [quantity(facts[axis.fact], axis.unit) for axis in (self.x, self.y)])
            for name, facts in self.companies.items()
        ]

    @property
    def figure(self) -> dict[str, Any]:
        """point_labels.js writes the names, where there is room."""
        x, y = ([axis.drawn(each) for each in self.companies.values()] for axis in (self.x, self.y))
        names = [Truncator(name).chars(LONGEST_LABEL) for name in self.companies]
        trace = {
            "type": "scatter",
            "mode": "markers",
            "x": x,
            "y": y,
            "text": [escape(name, quote=False) for name in names],  # Plotly reads tags in it.
            "customdata": names,
            "marker": {"size": 14},
            "hoverinfo": "text+x+y",
        }
        return {"data": [trace], "layout": {"xaxis": self.x.layout(x), "yaxis": self.y.layout(y)}}


class ClassDebrief(NamedTuple):
    charts: list[Cloud]
    mistake: Mistake | None
    is_mistake_withheld: bool  # It can only be worded with one team's figures.
    questions: list[str]
    hides_cash: bool


def class_debrief(game: Game, round_number: int) -> ClassDebrief:
    turns = Turn.objects.filter(team__game=game, number=round_number).order_by("team__number")
    companies = dict(turns.values_list("team__name", "facts"))
    hides_cash = game.is_competitive and not game.is_finished  # Rivals would play on it.
    has_prices = all({"price", "sold"} <= facts.keys() for facts in companies.values())
    charts = [Cloud("Les prix et les volumes", PRICE, SOLD, companies)] if has_prices else []
    if not hides_cash:
        charts.append(Cloud("Le résultat et la trésorerie", RESULT, CASH, companies))
    questions = list(_questions(companies, has_prices=has_prices, hides_cash=hides_cash))
    mistake = commonest_mistake(game, round_number)
    shown = _without_secrets(game, mistake) if mistake and hides_cash else mistake
    return ClassDebrief(
        charts, shown, bool(mistake and not shown), questions[:QUESTIONS], hides_cash
    )


def commonest_mistake(game: Game, round_number: int) -> Mistake | None:
    answers = graded_answers(game, [round_number]).exclude(key__in=game.skipped_situations)
    return next((each for each in count_mistakes(answers.order_by("pk")) if each.made), None)


def _without_secrets(game: Game, mistake: Mistake) -> Mistake | None:
    """The same trap with a made-up company's figures, if one of them meets it."""
    versions = made_up_versions(game.rules, mistake.trap.key)
    twins = (
        t for posed in versions for t in traps_in(posed) if t.identity == mistake.trap.identity
    )
    return next((mistake._replace(trap=twin) for twin in twins), None)


def _questions(companies: Companies, *, has_prices: bool, hides_cash: bool) -> Iterator[str]:
    """Those that this round's figures raise come first."""

    def most(fact: str, sign: int = 1) -> str:
        return max(companies, key=lambda name: sign * companies[name].get(fact, 0))

    best, biggest, driest = most("net_income"), most("revenue"), most("net_cash", -1)
    if not hides_cash and companies[driest]["net_cash"] < 0 < companies[driest]["net_income"]:
        facts = companies[driest]
        yield (
            f"{driest} gagne {euros(facts['net_income'])}, et sa trésorerie est pourtant de "
            f"{euros(facts['net_cash'])}. Où est passé l’argent\u00a0?"
        )
    if companies[biggest]["net_income"] < companies[best]["net_income"]:
        yield (
            f"{biggest} fait le plus gros chiffre d’affaires, mais {best} a le meilleur résultat. "
            "Comment l’expliquer\u00a0?"
        )
    if has_prices and (cheap := most("price", -1)) != (dear := most("price")):
        low, high = companies[cheap], companies[dear]
        yield (
            f"{cheap} vend à {euros(low['price'], 2)}, {dear} à {euros(high['price'], 2)}. "
            "Combien de ventes en plus faut-il pour compenser un tel écart de prix\u00a0?"
        )
    if not hides_cash and (unmet := companies[short := most("unmet")].get("unmet", 0)) >= 2:
        yield f"{short} a manqué {number(unmet)} ventes. À quel coût\u00a0?"
    yield f"{best} a le meilleur résultat du tour. Ses choix l’expliquent-ils, ou la chance\u00a0?"
    yield "Qu’aviez-vous prévu, et quel écart vous a le plus surpris\u00a0?"
    yield "Si vous pouviez changer une seule décision, laquelle, et pourquoi\u00a0?"
