"""What NOVA tells its players is what its engine does."""

import re

import pytest

from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import trend
from arena.engine.market.events import known_events
from arena.engine.state import World
from arena.engine.tests.random_games import ECONOMY

PERIODS = ("month", "quarter", "year")


@pytest.mark.parametrize("key", ECONOMY.events)
def test_a_news_item_gives_its_event_s_own_figures(key):
    event = ECONOMY.events[key]
    factors = event.modifiers.values()
    changes = {round(abs(factor - 1) * 100) for factor in factors}
    assert {int(rate) for rate in re.findall(r"(\d+)\s%", event.news)} <= changes
    stated = re.findall(r"par (\d,\d)", event.news)
    assert {float(factor.replace(",", ".")) for factor in stated} <= set(factors)
    assert ("suit l’annonce" in event.news) == (event.delay == 1)
    assert ("deux tours" in event.news) == (event.duration == 2)


def test_no_text_names_a_length_of_round():
    texts = [event.news for event in ECONOMY.events.values()]
    texts += [beat.story for beat in (*ECONOMY.story, ECONOMY.open_play)]
    assert not re.search(r"\b(mois|trimestre|année|an)\b", " ".join(texts))


def test_every_loss_can_be_insured_and_every_insured_event_has_a_loss():
    costly = {key for key, event in ECONOMY.events.items() if event.loss}
    assert costly == {key for policy in ECONOMY.insurance.values() for key in policy.events}


@pytest.mark.parametrize("level", range(1, 7))
def test_the_machine_is_offered_only_to_those_who_can_buy_it(level):
    news = {each.event for each in known_events(Setup(ECONOMY, level), World(), 5)}
    assert news == ({"materials_rise", "machine_offer"} if level >= 4 else {"materials_rise"})


@pytest.mark.parametrize("period", PERIODS)
def test_round_4_has_the_largest_market_of_the_story_by_far(period):
    setup = Setup(ECONOMY, 1, period)
    sizes = [sum(trend(setup, key, n, {}) for key in ECONOMY.segments) for n in range(1, 7)]
    assert sizes.pop(3) > 1.3 * max(sizes)
