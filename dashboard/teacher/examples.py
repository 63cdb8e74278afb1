"""A situation as a made-up company would meet it, for a teacher who is preparing a lesson."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.models import Game
from arena.models.games import frozen_rules
from arena.scenarios.contract import Position, Rules
from arena.scenarios.economy import EconomyRules, on_engine
from arena.scenarios.formulas import Facts, Scope, UnknownError, typeset
from arena.scenarios.offline import OfflineGame
from arena.scenarios.situations import Relevance, Situation
from common.languages import Text, speaking
from pedagogy.exercises.words.titles import TITLES
from pedagogy.situations.questions import Posed, pose
from pedagogy.situations.versions import UnposableError

ROUNDS = 6
DRAWS = 8  # Of each made-up company's situation: enough to meet most of its causes.
# The made-up companies: by lever, a factor on the plan that they would play anyway.
HABITS: tuple[dict[str, float], ...] = (
    {},
    {"price": 0.6},
    {"price": 0.9, "production": 2},
    {"price": 1.3, "production": 2},
    {"price": 1.1, "production": 0.6},
)
# One more suffers a mishap and borrows in round 1, then raises its price in round 2.
EVENTFUL = "eventful"
PRICE_RISE = 1.18


class Example(NamedTuple):
    has_figures: bool
    title: str
    story: str
    given: tuple[tuple[str, str], ...]
    cause_question: str
    causes: list[tuple[str, bool | None, str]]  # The statement, whether it is true, and why.
    model_question: str
    models: list[tuple[Relevance, str, str]]  # The relevance, the model's key, and why.
    figure_question: str
    working: str
    hints: tuple[str, ...]
    correction: str
    exercise: Text = ""  # The title of the one that pupils get in place of that figure.


def blanked(template: str) -> str:
    return typeset(re.sub(r"\{[^{}]+\}", "…", template))


def title_of(game: Game, key: str) -> str:
    """For a report on the whole class, since a situation's own title may vary with the team."""
    return blanked(game.rules.situations[key].title)


def example_of(game: Game, key: str) -> Example:
    """From the game's own level if it can be, else from the highest, which opens every lever, if
    it has the same wording. With gaps in place of the figures, if no made-up company meets it."""
    highest = frozen_rules(
        game.scenario, game.snapshot_id, game.options._replace(level=len(game.rules.level_names))
    )
    with speaking(game.story_language):
        if highest.situations.get(key) == game.rules.situations[key]:
            return _met(game.rules, key) or example_in(highest, key)
        return example_in(game.rules, key)


def example_in(rules: Rules, key: str) -> Example:
    return _met(rules, key) or _with_gaps(rules.situations[key])


def made_up_versions(rules: Rules, key: str) -> Iterator[Posed]:
    situation = rules.situations[key]
    for number, facts in _made_up_rounds(economy) if (economy := on_engine(rules)) else ():
        if situation.round in (None, number) and Scope(facts, situation.let).holds(
            situation.condition
        ):
            with suppress(UnposableError, UnknownError):
                for draw in range(DRAWS):
                    yield pose(key, situation, facts, f"example{draw or ''}")


def _met(rules: Rules, key: str) -> Example | None:
    if not (posed := next(made_up_versions(rules, key), None)):
        return None
    question, solution = posed.question, posed.solution
    return Example(
        True,
        question.title,
        question.story,
        question.given,
        question.cause_question,
        [(cause.text, cause.is_true, cause.why) for cause in solution.causes],
        question.model_question,
        [(model.relevance, model.key, model.why) for model in solution.models],
        question.figure_question,
        solution.working,
        posed.hints,
        solution.correction,
        _exercise_of(rules.situations[key]),
    )


def _with_gaps(situation: Situation) -> Example:
    figure = situation.figures[0]
    return Example(
        False,
        blanked(situation.title),
        blanked(situation.story),
        (),
        blanked(situation.cause_question),
        [(blanked(cause.text), None, blanked(cause.why)) for cause in situation.causes],
        blanked(situation.model_question),
        [
            (relevance, key, blanked(why))
            for relevance, ranked in situation.models.items()
            for key, why in ranked.items()
        ],
        blanked(figure.question),
        blanked(figure.working),
        tuple(map(blanked, (*situation.hints, figure.method))),
        blanked(situation.correction),
        _exercise_of(situation),
    )


def _exercise_of(situation: Situation) -> Text:
    return TITLES[situation.exercise] if situation.exercise else ""


@lru_cache(maxsize=16)
def _made_up_rounds(rules: EconomyRules) -> list[tuple[int, Facts]]:
    bots = {bot.name: bot.temperament for bot in rules.bots(2)}
    habits = {str(index): habit for index, habit in enumerate(HABITS)}
    mishaps = [
        EventCard(key, EVENTFUL) for key, event in rules.economy.events.items() if event.loss
    ]
    game = OfflineGame(rules, [*habits, EVENTFUL, *bots], seed=0)
    for number in range(1, ROUNDS + 1):
        position = game.position
        decisions: dict[str, Decision] = dict(rules.bot_decisions(position, bots))
        for key, habit in habits.items():
            plan = rules.standing_decision(position, key, None)
            decisions[key] = {
                name: round(int(value) * habit[lever]) if lever in habit else value
                for name, value in plan.items()
                for lever in [name.partition(".")[0]]  # A product's key may follow.
            }
        decisions[EVENTFUL] = _eventful_plan(rules, position)
        game.play(decisions, cards=mishaps[:1] if number == 1 else [])
    return [(n, game.known(n, key)) for n in range(1, ROUNDS + 1) for key in game.histories]


def _eventful_plan(rules: EconomyRules, position: Position) -> Decision:
    plan = dict(rules.standing_decision(position, EVENTFUL, None))
    if position.round_number == 1:
        loans = [each for each in rules.setup.open_controls if each.name == "borrowing"]
        plan |= {loan.name: loan.maximum // 10 for loan in loans}
    if position.round_number == 2 and "price" in plan:
        plan["price"] = round(int(plan["price"]) * PRICE_RISE)
    if position.round_number <= 2 and "production" in plan:  # Its sales then show its demand.
        plan["production"] = 2 * int(plan["production"])
    return plan
