"""A closed round, ready to discuss with the whole class. No pupil is named in it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.models import Game, Turn
from common.charts import Axis, Cloud
from common.charts.description import Point
from common.numbers import euros, number
from dashboard.teacher.examples import made_up_versions
from dashboard.teacher.mistakes import Mistake, count_mistakes, graded_answers, traps_in
from pedagogy.situations.options import situation_options

QUESTIONS = 3
Companies = Mapping[str, Mapping[str, float]]  # Each one's facts, by name.


class ClassDebrief(NamedTuple):
    charts: list[Cloud]
    mistake: Mistake | None
    is_mistake_withheld: bool  # It can only be worded with one team's figures.
    questions: list[str]
    hides_cash: bool


def class_debrief(game: Game, round_number: int) -> ClassDebrief:
    played = Turn.objects.filter(team__game=game, number=round_number).order_by("team__number")
    turns = played.select_related("team").only("facts", "team")
    companies = {turn.team.name: turn.facts for turn in turns}
    points = [Point(turn.team.name, turn.team.emblem, turn.team.colour) for turn in turns]
    hides_cash = game.is_competitive and not game.is_finished  # Rivals would play on it.
    has_prices = all({"price", "sold"} <= facts.keys() for facts in companies.values())
    charts = _clouds(points, companies, has_prices=has_prices, hides_cash=hides_cash)
    questions = list(_questions(companies, has_prices=has_prices, hides_cash=hides_cash))
    mistake = commonest_mistake(game, round_number)
    shown = _without_secrets(game, mistake) if mistake and hides_cash else mistake
    return ClassDebrief(
        charts, shown, bool(mistake and not shown), questions[:QUESTIONS], hides_cash
    )


def _clouds(
    points: list[Point], companies: Companies, *, has_prices: bool, hides_cash: bool
) -> list[Cloud]:
    def axis(fact: str, label: str, unit: str) -> Axis:
        return Axis(label, unit, [facts[fact] for facts in companies.values()])

    clouds = []
    if has_prices:
        price, sold = (
            axis("price", _("Prix"), "price"),
            axis("sold", _("Quantités vendues"), "count"),
        )
        clouds.append(Cloud(_("Les prix et les volumes"), points, price, sold))
    if not hides_cash:
        result = axis("net_income", _("Résultat net"), "euros")
        cash = axis("net_cash", _("Trésorerie nette"), "euros")
        clouds.append(Cloud(_("Le résultat et la trésorerie"), points, result, cash))
    return clouds


def commonest_mistake(game: Game, round_number: int) -> Mistake | None:
    answers = graded_answers(game, [round_number]).exclude(
        key__in=situation_options(game).skipped_situations
    )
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
        yield _(
            "%(name)s gagne %(result)s, et sa trésorerie est pourtant de %(cash)s. "
            "Où est passé l’argent ?"
        ) % {"name": driest, "result": euros(facts["net_income"]), "cash": euros(facts["net_cash"])}
    if companies[biggest]["net_income"] < companies[best]["net_income"]:
        yield _(
            "%(biggest)s fait le plus gros chiffre d’affaires, mais %(best)s a le meilleur "
            "résultat. Comment l’expliquer ?"
        ) % {"biggest": biggest, "best": best}
    if has_prices and (cheap := most("price", -1)) != (dear := most("price")):
        low, high = (euros(companies[name]["price"], 2) for name in (cheap, dear))
        yield _(
            "%(cheap)s vend à %(low)s, %(dear)s à %(high)s. "
            "Combien de ventes en plus faut-il pour compenser un tel écart de prix ?"
        ) % {"cheap": cheap, "low": low, "dear": dear, "high": high}
    if not hides_cash and (unmet := companies[short := most("unmet")].get("unmet", 0)) >= 2:
        missed = {"name": short, "count": number(unmet)}
        yield _("%(name)s a manqué %(count)s ventes. À quel coût ?") % missed
    yield _(
        "%(name)s a le meilleur résultat du tour. Ses choix l’expliquent-ils, ou la chance ?"
    ) % {"name": best}
    yield _("Qu’aviez-vous prévu, et quel écart vous a le plus surpris ?")
    yield _("Si vous pouviez changer une seule décision, laquelle, et pourquoi ?")
