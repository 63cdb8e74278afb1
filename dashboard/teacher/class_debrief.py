"""A closed round, ready to discuss with the whole class: public figures, and no pupil's name."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.models import Game
from arena.models.games import frozen_rules
from arena.scenarios.contract import Options
from common.charts import Axis, Cloud
from common.charts.description import Point
from common.languages import language
from common.numbers import euros
from dashboard.teacher.examples import made_up_versions
from dashboard.teacher.mistakes import (
    Identity,
    Mistake,
    Trap,
    count_mistakes,
    graded_answers,
    traps_in,
    worded_mistakes,
)
from pedagogy.situations.options import situation_options

QUESTIONS = 3
Companies = Mapping[str, Mapping[str, float]]  # Each one's public facts, by name.


class ClassDebrief(NamedTuple):
    charts: list[Cloud]
    mistake: Mistake | None
    questions: list[str]


def class_debrief(game: Game, round_number: int) -> ClassDebrief:
    public = game.rounds.values_list("public", flat=True).get(number=round_number)
    teams = game.teams.all()
    companies = {team.name: public[team.key] for team in teams}
    points = [Point(team.name, team.emblem, team.colour) for team in teams]
    mistake = commonest_mistake(game, round_number)
    return ClassDebrief(
        list(_clouds(points, companies)),
        _without_secrets(game, mistake) if mistake else None,
        list(_questions(companies))[:QUESTIONS],
    )


def _are_public(companies: Companies, *keys: str) -> bool:
    return all(key in facts for facts in companies.values() for key in keys)


def _clouds(points: list[Point], companies: Companies) -> Iterator[Cloud]:
    def axis(fact: str, label: str, unit: str) -> Axis:
        return Axis(label, unit, [facts[fact] for facts in companies.values()])

    if _are_public(companies, "price", "market_share"):
        price = axis("price", _("Prix"), "price")
        share = axis("market_share", _("Part de marché"), "percent")
        yield Cloud(_("Les prix et les parts de marché"), points, price, share)
    if _are_public(companies, "revenue", "net_income"):
        revenue = axis("revenue", _("Chiffre d’affaires"), "euros")
        result = axis("net_income", _("Résultat net"), "euros")
        yield Cloud(_("Le chiffre d’affaires et le résultat"), points, revenue, result)


def commonest_mistake(game: Game, round_number: int) -> Mistake | None:
    answers = graded_answers(game, [round_number]).exclude(
        key__in=situation_options(game).skipped_situations
    )
    made = [each for each in count_mistakes(game, answers.order_by("pk")) if each.made]
    return next(iter(worded_mistakes(made[:1])), None)


def _without_secrets(game: Game, mistake: Mistake) -> Mistake:
    """The same trap with a made-up company's figures or, if none of them meets it, with gaps."""
    twin = _twin(game.scenario, game.snapshot_id, game.options, mistake.trap.identity, language())
    return mistake._replace(trap=twin or mistake.trap.without_figures())


@lru_cache(maxsize=128)
def _twin(
    scenario: str, digest: str, options: Options, identity: Identity, _language: str
) -> Trap | None:
    rules = frozen_rules(scenario, digest, options)
    traps = (trap for posed in made_up_versions(rules, identity[0]) for trap in traps_in(posed))
    return next((trap for trap in traps if trap.identity == identity), None)


def _questions(companies: Companies) -> Iterator[str]:
    """Those that this round's figures raise come first."""

    def most(fact: str, sign: int = 1) -> str:
        return max(companies, key=lambda name: sign * companies[name].get(fact, 0))

    best, biggest = most("net_income"), most("revenue")
    has_results = _are_public(companies, "revenue", "net_income")
    if has_results and companies[biggest]["net_income"] < companies[best]["net_income"]:
        yield _(
            "%(biggest)s fait le plus gros chiffre d’affaires, mais %(best)s a le meilleur "
            "résultat. Comment l’expliquer ?"
        ) % {"biggest": biggest, "best": best}
    if _are_public(companies, "price") and (cheap := most("price", -1)) != (dear := most("price")):
        low, high = (euros(companies[name]["price"], 2) for name in (cheap, dear))
        yield _(
            "%(cheap)s vend à %(low)s, %(dear)s à %(high)s. "
            "Combien de ventes en plus faut-il pour compenser un tel écart de prix ?"
        ) % {"cheap": cheap, "low": low, "dear": dear, "high": high}
    if has_results:
        yield _(
            "%(name)s a le meilleur résultat du tour. Ses choix l’expliquent-ils, ou la chance ?"
        ) % {"name": best}
    yield _("Votre trésorerie a-t-elle suivi votre résultat ? Sinon, où est passé l’argent ?")
    yield _("Qu’aviez-vous prévu, et quel écart vous a le plus surpris ?")
    yield _("Si vous pouviez changer une seule décision, laquelle, et pourquoi ?")
