"""Games with arbitrary decisions. NOVA lends its shape; no test relies on its figures."""

from functools import cache
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from arena.engine.accounting.opening import open_company
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import EventCard
from arena.engine.planning.forecast import look_ahead
from arena.engine.planning.suggestion import suggested_plan
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.scenarios.economy import economy_of
from arena.scenarios.nova.manifest import parameters

TEAM, RIVAL = "team", "rival"
# Enough to close a year and pay its tax.
ROUNDS = {"month": 18, "quarter": 7, "year": 4}


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def economy_with(change=None):
    data = economy_of(parameters())
    if change:
        change(data)
    return Economy.model_validate(data)


ECONOMY = economy_with()


@cache
def setup_of(level, period, vat):
    return Setup(ECONOMY, level, period, vat)


SETUPS = st.builds(setup_of, st.integers(1, 6), st.sampled_from(list(ROUNDS)), st.booleans())


class Turn(NamedTuple):
    """How the team departs from the suggested plan, and an event that is played on it."""

    changes: dict
    event: str | None = None


def lever_values(control):
    if control.options:
        return st.sampled_from(list(control.options))
    low, high = control.minimum, control.maximum
    # Modest values keep a company alive long enough to pay tax and dividends.
    modest = st.integers(low, low + (high - low) // 8)
    return st.one_of(modest, st.integers(low, high), st.sampled_from([low, high]))


def turns(setup, *, events=True):
    values = {control.name: lever_values(control) for control in setup.open_controls}
    one_lever = st.one_of([st.tuples(st.just(name), value) for name, value in values.items()])
    changes = st.one_of(st.lists(one_lever, max_size=6).map(dict), st.fixed_dictionaries(values))
    event = st.none() | st.sampled_from(list(setup.economy.events)) if events else st.none()
    count = ROUNDS[setup.period]
    return st.lists(st.builds(Turn, changes, event), min_size=count, max_size=count)


class Played(NamedTuple):
    outlook: object
    decision: dict
    result: object


def play(setup, game, seed=1):
    """Each of the team's rounds, against a rival that follows the suggested plan."""
    company, _ = open_company(setup.economy)
    state = State(World(), {TEAM: company, RIVAL: company})
    for number, turn in enumerate(game, 1):
        outlooks = {
            key: look_ahead(setup, state.world, each, number)
            for key, each in state.companies.items()
        }
        decisions = {key: suggested_plan(outlook) for key, outlook in outlooks.items()}
        decisions[TEAM] |= turn.changes
        # A team's page refuses what the bank would not fund.
        decisions[TEAM] |= outlooks[TEAM].funding(decisions[TEAM]).cuts()
        cards = []
        if turn.event:
            on_market = setup.economy.events[turn.event].scope == "market"
            cards.append(EventCard(turn.event, None if on_market else TEAM))
        resolution = resolve(setup, state, decisions, seed, number, cards)
        state = resolution.state
        yield Played(outlooks[TEAM], decisions[TEAM], resolution.results[TEAM])
