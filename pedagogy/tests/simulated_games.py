"""Whole games played with no database, by every reference strategy and by careless teams."""

import os
import re
from functools import cache
from itertools import chain, cycle, product
from random import Random
from typing import NamedTuple

import pytest

from arena.engine.inputs.levers import Decision
from arena.engine.planning.suggestion import suggested_plan
from arena.engine.worlds import draw_world
from arena.scenarios.analysis import Played
from arena.scenarios.contract import Options, PastRound, Position, Report
from arena.scenarios.formulas import Facts, Scope
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.situations import Situation
from pedagogy.cards import concepts
from pedagogy.situations.questions import Posed, worded
from pedagogy.situations.versions import Version, draw_version

ROUNDS = 7
PERIODS = ("quarter", "month", "year")
# Each level and each period. ARENA_WIDE_TESTS=3 crosses them all, on three seeds.
WIDE = int(os.environ.get("ARENA_WIDE_TESTS", "0"))
SETTINGS = [
    Options(level, period, vat=level % 2 == 0)
    for level in range(1, 7)
    for period in (PERIODS if WIDE else [PERIODS[(level - 1) % 3]])
]
# Concepts that NOVA does not teach: test_situations.py reaches them.
OTHER_TRADES = {
    "markup",
    "stock_turn",
    "markdown",
    "revpar",
    "commission",
    "billable_rate",
    "receivable_days",
}
GROUP = "nova_group"
GROUP_CONCEPTS = {key for key, card in concepts().items() if card.position > 40}


def scaled(plan, name, factor):
    """For every product that has this lever."""
    return {key: int(plan[key] * factor) for key in plan if key.partition(".")[0] == name}


def erratic(plan, number, random, rules):
    changes = {}
    for control in rules.setup.open_controls:
        if random.random() < 0.25:
            options = sorted(control.options)
            top = max(1, control.maximum // 5)
            changes[control.name] = random.choice(options) if options else random.randint(0, top)
    for name in ("price", "production"):
        changes |= scaled(plan, name, random.uniform(0.7, 1.3))
    return changes


def price_climber(plan, number, random, rules):
    thresholds = [t.price for s in rules.economy.segments.values() for t in s.thresholds]
    threshold = min(thresholds, key=lambda price: abs(price - plan["price"]))
    return {"price": threshold + (threshold // 12 if number % 2 == 0 else -10)}


CARELESS = {
    "suggested": lambda *_: {},
    "dumper": lambda plan, *_: scaled(plan, "price", 0.5),
    "greedy": lambda plan, *_: scaled(plan, "price", 8),
    "hoarder": lambda plan, *_: scaled(plan, "price", 1.25) | {"production": 10**6},
    "timid": lambda plan, *_: scaled(plan, "production", 0.6) | {"maintenance": 0},
    "idle": lambda *_: {"production": 0, "dismissals": 99, "marketing": 0, "expected_sales": 0},
    "borrower": lambda plan, *_: {"borrowing": 5_000_000, "machines": 1, "special_order": 1},
    "dear": lambda plan, *_: scaled(plan, "price", 1.3) | scaled(plan, "production", 0.5),
    "climber": price_climber,
    "erratic": erratic,
    "overbuyer": lambda plan, *_: scaled(plan, "production", 3),
    "closed": lambda plan, *_: scaled(plan, "production", 0) | {"dismissals": 20},
}

TRADES = ("shop", "hotel", "consultancy")
# Their rounds are always quarters.
TRADE_SETTINGS = [Options(level, vat=level > 1) for level in (range(1, 7) if WIDE else (1, 6, 3))]
IN_NOVA = tuple(key for key in CARELESS if key not in ("overbuyer", "closed"))
# Its games cost more, so it plays one level of each set of scripts.
GROUP_SETTINGS = [
    Options(level, "year", vat=level > 3) for level in (range(1, 7) if WIDE else (1, 3, 4, 6))
]
IN_GROUP = ("suggested", "dumper", "erratic", "idle")
IN_TRADES = ("suggested", "dumper", "greedy", "timid", "dear", "erratic", "overbuyer", "closed")


class Turn(NamedTuple):
    """One company's round: what it knew, then what happened."""

    key: str
    number: int
    known: Facts
    history: tuple[PastRound, ...]
    played: Played
    previous: Played | None
    report: Report


class Game(NamedTuple):
    rules: object
    turns: list[Turn]


@cache
def play(
    options: Options,
    seed: int = 1,
    careless: tuple[str, ...] = IN_NOVA,
    scenario: str = "nova",
    family: str | None = None,
) -> Game:
    manifest = installed_scenarios()[scenario]
    rules = manifest.rules(manifest.parameters(), options)
    if family:
        rules = rules.in_world(draw_world(rules.reference, 10 * seed + options.level, family))
    opening, random = rules.opening(), Random(seed)
    bots = {key: key for key in rules.economy.bots}
    keys = [*bots, *careless]
    position = Position(1, opening.world, dict.fromkeys(keys, opening.company))
    histories = dict.fromkeys(keys, ())
    turns, previous = [], None
    for number in range(1, max(ROUNDS, manifest.rounds) + 1):
        world, companies = position.world, position.companies
        decisions: dict[str, Decision] = dict(rules.bot_decisions(position, bots))
        for key in careless:
            plan = suggested_plan(rules.outlook(world, companies[key], number))
            decisions[key] = plan | CARELESS[key](plan, number, random, rules)
        played = Played(position, decisions, seed)
        position, reports = rules.resolve(position, decisions, seed)
        for key, report in reports.items():
            known = rules.known_facts(world, companies[key], number, histories[key])
            turns.append(Turn(key, number, known, histories[key], played, previous, report))
            rivals = [other.public for name, other in reports.items() if name != key]
            histories[key] += (PastRound(report.facts, report.details, decisions[key], rivals),)
        previous = played
    return Game(rules, turns)


class Case(NamedTuple):
    game: Game
    turn: Turn
    situation: Situation  # As it is worded for the game's level.
    version: Version
    posed: Posed


@cache
def games_of(scenario: str) -> list[Game]:
    """The first is in the reference world. The others take the families in turn."""
    seeds = range(1, max(1, WIDE) + 1)
    careless, settings = (IN_TRADES, TRADE_SETTINGS) if scenario in TRADES else (IN_NOVA, SETTINGS)
    if scenario == GROUP:
        careless, settings = IN_GROUP, GROUP_SETTINGS
    families = chain([None], cycle(installed_scenarios()[scenario].parameters()["worlds"]))
    return [
        play(each, seed, careless, scenario, family)
        for (seed, each), family in zip(product(seeds, settings), families, strict=False)
    ]


@cache
def wordings_of(scenario: str) -> dict[str, list[Situation]]:
    """Each script or detected situation, with its wording for each set of levels."""
    manifest, found = installed_scenarios()[scenario], {}
    for level in range(1, 7):
        for key, each in manifest.rules(manifest.parameters(), Options(level)).situations.items():
            if level == (each.from_level or 1):
                found.setdefault(key, []).append(each)
    return found


@cache
def cases(scenario: str, key: str) -> list[Case]:
    """Wherever it is due: posing it must never fail."""
    found = []
    for game in games_of(scenario):
        situation = game.rules.situations.get(key)
        for turn in game.turns if situation else ():
            if situation.round in (None, turn.number) and (
                situation.round or Scope(turn.known, situation.let).holds(situation.condition)
            ):
                version = draw_version(key, situation, turn.known, len(found))
                posed = worded(key, situation, turn.known, version)
                found.append(Case(game, turn, situation, version, posed))
    return found


def cases_by_wording(scenario: str, key: str) -> list[list[Case]]:
    return [
        [case for case in cases(scenario, key) if case.situation.from_level == each.from_level]
        for each in wordings_of(scenario)[key]
    ]


def situations_in(*scenarios):
    """To parametrise a test, so that `-k` selects a trade, a round or a script."""
    return [
        pytest.param(scenario, key, id=f"{scenario}-round_{first.round or 'any'}-{key}")
        for scenario in scenarios or ("nova", *TRADES, GROUP)
        for key, (first, *_) in wordings_of(scenario).items()
    ]


def texts(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [text for item in value for text in texts(item)]
    return [value] if isinstance(value, str) and value else []


def assert_well_set(*texts):
    for text in texts:
        assert text
        assert not re.search(r"[{}'\"]| [:;?!»€%]|« |\d\.\d|  |None|True|False|\bnan\b", text), text
