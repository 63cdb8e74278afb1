"""A round's one lesson: what mattered most, a few plain sentences, and a chart."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.played import as_funded
from arena.economy.results.company_charts import earnings_chart, missed_chart
from arena.economy.results.highlight import Topic, is_notable
from arena.economy.results.public_figures import PublicMarket, market_of
from arena.economy.results.round_story import RoundStory, round_story
from arena.models import Game, Team
from common.charts import Bridge, Chart, Span
from common.numbers import euros
from pedagogy.debrief.causes import (
    Changes,
    cause_sentence,
    changed_levers,
    driver_names,
    leading_causes,
)
from pedagogy.debrief.explanation import Debrief, Waterfall

BEGINNERS_STEPS = 4
FULL = 0.98  # Of the capacity.


class Lesson(NamedTuple):
    topic: Topic
    headline: str
    sentences: list[str]
    chart: Bridge | Chart | None  # None while it waits for the debrief.
    concept: str = ""
    aside: str = ""  # What the team's own changes earned, unless the lesson already says so.


def lesson_of(game: Game, team: Team, number: int, debrief: Debrief | None) -> Lesson:
    story = round_story(game, team, number)
    if story.highlight.topic == "result":
        return _result_lesson(game, team, story, debrief)
    lesson = _figures_lesson(story, game.level)
    own = _parts(debrief)["levers"] if debrief and number > 1 else 0
    if debrief and is_notable(own, story.facts):
        aside = cause_sentence("levers", own, _changes(team, number), **debrief.why.wording)
        return lesson._replace(aside=aside)
    return lesson


def _figures_lesson(story: RoundStory, level: int) -> Lesson:
    topic, headline, why = story.highlight
    match topic:
        case "cash":
            most_steps = BEGINNERS_STEPS if level <= 2 else None
            bridge = replace(story.bridge.chart(), most_steps=most_steps)
            return Lesson(topic, headline, [why], bridge, "net_cash")
        case "missed":
            is_full = story.facts["utilisation"] >= FULL
            question = (
                _("Vous étiez au maximum. Auraient-ils accepté un prix plus haut ?")
                if is_full
                else _("Vous n’étiez pas au maximum. Pouviez-vous en prévoir plus ?")
            )
            return Lesson(topic, headline, [why, question], missed_chart(story.facts), "capacity")
    return Lesson(topic, headline, [why], earnings_chart(story.facts), "break_even")


def _result_lesson(game: Game, team: Team, story: RoundStory, debrief: Debrief | None) -> Lesson:
    topic, headline, _why = story.highlight
    if not debrief:
        return Lesson(topic, headline, [], None)
    number, parts, sentences = debrief.round_number, _parts(debrief), []
    changes = _changes(team, number)
    for driver in leading_causes(parts):
        sentences.append(cause_sentence(driver, parts[driver], changes, **debrief.why.wording))
        if driver == "rivals" and not debrief.why.has_markets:  # Their mean price tells no move.
            sentences[-1] += _rival_move(market_of(game, number), team, parts[driver])
    return Lesson(topic, headline, sentences, causes_chart(debrief.why))


def _parts(debrief: Debrief) -> dict[str, int]:
    return {step.key: amount for step, amount in debrief.why.rounded_steps}


def _changes(team: Team, number: int) -> Changes:
    turns = team.turns.filter(number__in=(number - 1, number))
    return changed_levers(*(as_funded(*each) for each in turns.values_list("played", "details")))


def causes_chart(why: Waterfall) -> Bridge:
    """It takes its words from the steps' keys, so that older debriefs read like new ones."""
    names = driver_names(**why.wording)
    labels = {str(key): label for key, (label, _meaning) in names.items()}
    return _bridge(why, _("Le résultat passe de %(start)s à %(end)s"), labels)


def forecast_chart(gap: Waterfall) -> Bridge:
    return _bridge(gap, _("Vous attendiez %(start)s, vous obtenez %(end)s"), {})


def _bridge(waterfall: Waterfall, title: str, labels: dict[str, str]) -> Bridge:
    return Bridge(
        title % {"start": euros(waterfall.start), "end": euros(waterfall.end)},
        Span(waterfall.start_label, waterfall.start),
        [Span(labels.get(step.key, step.label), step.amount) for step in waterfall.steps],
        Span(waterfall.end_label, waterfall.end),
    )


def _rival_move(market: PublicMarket, own: Team, effect: int) -> str:
    """The rival whose public price moved most, in the way that the effect suggests."""
    way = 1 if effect > 0 else -1
    moves = {}
    for team in market.teams:
        before, now = market.values(team, "price")[-2:]
        if team != own and way * (now - before) > before / 100:
            moves[team.name] = abs(now - before)
    if not moves:
        return ""
    name = max(moves, key=moves.__getitem__)
    sentence = (
        _("%(name)s a monté son prix de %(amount)s.")
        if effect > 0
        else _("%(name)s a baissé son prix de %(amount)s.")
    )
    return " " + sentence % {"name": name, "amount": euros(moves[name], 2)}
