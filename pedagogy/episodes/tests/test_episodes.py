"""What must hold of each episode, and the figures that its texts quote."""

from statistics import fmean

import pytest
from pydantic import ValidationError

from arena.engine.accounting.ledger import replay_entries
from arena.engine.accounting.statements import BFR, FRNG, NET_CASH, TOTAL_EQUITY
from arena.scenarios.translations import as_written
from pedagogy.episodes import library
from pedagogy.episodes.record import WON_FROM, begin, live_through
from pedagogy.episodes.replays import COMMON_DRAWS, luck_of, prospect, results
from pedagogy.episodes.script import DECISIONS, ROUNDS, Episode
from pedagogy.episodes.skills import INFORMATION, SKILLS
from pedagogy.episodes.tests.players import after, only, simulator

each_episode = pytest.mark.parametrize("key", library.episodes())


def at_position(position):
    return lambda decision: list(decision.options)[min(position, len(decision.options) - 1)]


def by_length(pick):
    return lambda decision: pick(decision.options, key=lambda key: len(decision.options[key].label))


HABITS = {
    "first": at_position(0),
    "second": at_position(1),
    "third": at_position(2),
    "last": at_position(3),
    "cautious": lambda decision: decision.cautious,
    "longest": by_length(max),
    "shortest": by_length(min),
}


def test_there_are_eight_episodes():
    assert [episode.order for episode in library.episodes().values()] == list(range(1, 9))


@each_episode
def test_an_episode_calls_on_every_skill_and_mixes_its_sources(key):
    decisions = library.episodes()[key].decisions
    assert {decision.skill for decision in decisions} == SKILLS.keys() - {INFORMATION}
    for decision in decisions:
        assert {source.decisive for source in decision.sources} == {True, False}
    places = [[source.decisive for source in each.sources].index(True) for each in decisions]
    assert max(map(places.count, places)) <= DECISIONS / 2


@each_episode
def test_the_advice_wins_and_clearly_beats_every_other_option(key):
    played = simulator(key)
    record, moment = begin(played), played.opening
    for decision in played.episode.decisions:
        advice = decision.advised(played.names(moment))
        record, moment = live_through(played, record, moment, advice, luck_of(1))
        means = {name: each.mean for name, each in record.steps[-1].prospects.items()}
        assert means.pop(advice) > max(means.values()) + played.episode.tolerance, decision.title
    assert record.is_won


@each_episode
@pytest.mark.parametrize("habit", HABITS)
def test_no_habit_wins_an_episode(key, habit):
    """On any draw: its story is followed down every branch until too many choices are unsound."""
    played, pick = simulator(key), HABITS[habit]
    episode = played.episode

    def can_win(choices, struck, mistakes):
        if mistakes > DECISIONS - WON_FROM or len(choices) == DECISIONS:
            return mistakes <= DECISIONS - WON_FROM
        moment, _ = after(key, choices, struck)
        decision = episode.decisions[len(choices)]
        choice, advice = pick(decision), decision.advised(played.names(moment))
        if choice != advice:
            own, better = (prospect(played, moment, o, only(())).mean for o in (choice, advice))
            mistakes += better > own + episode.tolerance
        branches = [struck]
        for name, hazard in episode.hazards.items():
            if len(choices) + 1 in hazard.rounds:
                branches += [(*branch, name) for branch in branches]
        stories = {tuple(after(key, [*choices, choice], b)[0].since): b for b in branches}
        return any(can_win([*choices, choice], branch, mistakes) for branch in stories.values())

    assert not can_win([], (), 0)


@each_episode
def test_no_habit_earns_what_the_advice_earns(key):
    played = simulator(key)
    decisions = played.episode.decisions

    def mean(policy):
        return fmean(results(played, played.opening, policy, COMMON_DRAWS))

    advised = mean(lambda index, names: decisions[index].advised(names))
    for habit, pick in HABITS.items():
        earned = mean(lambda index, names, pick=pick: pick(decisions[index]))
        assert earned < advised - 5 * played.episode.tolerance, habit


@each_episode
def test_the_books_are_real_when_everything_goes_wrong(key):
    played = simulator(key)
    moment = played.opening
    for number in range(1, ROUNDS + 1):
        taken = [list(each.options)[-1] for each in played.episode.decisions[number - 1 : number]]
        struck = [name for name, each in played.episode.hazards.items() if each.rounds[0] == number]
        opening = moment.company.balances
        moment, result = played.advance(moment, [*taken, *struck])
        assert replay_entries(opening, result.entries).closing_balances() == moment.company.balances
    _, period = after(key, [None] * DECISIONS)
    books = period.accounts
    assert FRNG.amount(books) - BFR.amount(books) == NET_CASH.amount(books)
    assert TOTAL_EQUITY.amount(books) > 0


def final_result(key, choice, struck):
    decisions = library.episodes()[key].decisions
    choices = [choice if choice in decision.options else None for decision in decisions]
    return after(key, choices + [None] * (ROUNDS - DECISIONS), struck)[0].result / 100


# What one option earns over another, worked out from the figures in the episode's texts.
@pytest.mark.parametrize(
    ("key", "option", "other", "struck", "euros"),
    [
        ("guerre-des-prix", "cut_sponsoring", "cut_nothing", [], 11 * 2000),
        ("guerre-des-prix", "bid_low", "no_bid", [], 32_000 * (12 - 11) - 3000),
        ("guerre-des-prix", "bid_middle", "no_bid", ["hotels_won"], 32_000 * (14 - 11) - 3000),
        ("guerre-des-prix", "bid_high", "no_bid", [], -3000),
        ("croissance", "ask_prepayment", "no_export", ["prepaid"], 6000 * (25.5 - 18)),
        ("croissance", "half_stock", "to_order", [], -4 * 6000 * 0.5),
        ("grosse-commande", "offer_summer", "refuse_more", ["summer_agreed"], 1800 * (155 - 120)),
        ("grosse-commande", "rebate", "same_terms", [], -10 * 700 * (3 * 1.1 + 2 * 0.65 + 4 * 1.2)),
        ("grosse-commande", "spare_only", "no_contract", [], 4 * 400 * (150 - 120)),
        ("grosse-commande", "second_shift", "spare_only", [], 4 * (18_000 - 27_000)),
        ("faire-ou-faire-faire", "trial_all", "keep", [], -3 * 5000 * (44 - 38)),
        ("faire-ou-faire-faire", "trial_half", "keep", [], -3 * 2500 * (44 - 34)),
        ("faire-ou-faire-faire", "full_cover", "on_call", ["press_fails"], 35_000 - 10 * 2500),
        ("faire-ou-faire-faire", "share_forecast", "no_change", [], 7 * 1200 * (44 - 42)),
        ("crise-qualite", "new_mould", "hold_on", [], -45_000),
        ("crise-qualite", "sue", "settle", ["case_won"], 150_000 - 25_000 - 40_000),
        ("equipe-a-bout", "abandon", "defer", [], 4000 - 22_000),
        ("investir", "finish", "stop_robot", [], 7 * 16_000 - 50_000),
        ("investir", "certify", "save_budget", [], -25_000),
        ("investir", "supply_as_is", "decline", [], 6 * 1500 * (120 - 108)),
        ("fournisseur-rse", "trace", "no_tender", ["tender_won"], 4 * 2500 * (50 - 30) - 25_000),
    ],
)
def test_the_engine_does_what_the_text_says(key, option, other, struck, euros):
    gain = final_result(key, option, struck) - final_result(key, other, struck)
    assert gain == pytest.approx(euros, rel=0.005)


def test_growth_makes_a_profit_and_empties_the_bank():
    _, march = after("croissance", ["national", "wait", "let_be"])
    assert march.figures["result"] > 0
    assert march.figures["net_cash"] == pytest.approx(-50_000_00, abs=100)  # The overdraft limit.


def test_a_neglected_team_loses_people():
    choices = ["saturdays", "temps", "promote", "keep_client", "roll_out", "freeze_leave"]
    moment, _ = after("equipe-a-bout", choices, ["nadia_stops"])
    assert moment.company.headcount < 16
    assert "resignations" in moment.since


@pytest.mark.parametrize("preparation", ["qualify", "wait_and_see", "stock_up"])
@pytest.mark.parametrize("struck", [["relapse"], ["relapse", "named"]])
def test_keeping_a_fraudulent_supplier_is_never_called_sound(preparation, struck):
    played = simulator("fournisseur-rse")
    moment, _ = after("fournisseur-rse", ["deny", preparation, "monthly_audits", "minimal"], struck)
    stay, leave = (prospect(played, moment, o, only(())).mean for o in ("carry_on", "transfer"))
    assert stay < leave - played.episode.tolerance


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"backdrop": [{"when": ["typo"]}]}, "unknown names: typo"),
        ({"signals": {"match": {"figure": "bank", "below": 0}}}, "used twice: match"),
        ({"hours": 1}, "must cover the decisive"),
        ({"hours": 99}, "not all sources"),
        ({"surprise": 1}, "Extra inputs"),
    ],
)
def test_a_faulty_episode_is_refused(change, message):
    with pytest.raises(ValidationError, match=message):
        Episode.model_validate(as_written(library.documents()["guerre-des-prix"]) | change)
