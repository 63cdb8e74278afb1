"""What the newspaper prints, on figures small enough to check by eye."""

import random
from itertools import pairwise

from arena.economy.company.articles import WORDINGS, articles_of
from arena.economy.company.newspaper import INTEREST, edition
from arena.models import Team

FACTS = ("price", "market_share", "revenue", "net_income")
TEAMS = [Team(number=number, name=name) for number, name in enumerate(("Ada", "Bob", "Cléo"), 1)]


def figures(*companies):
    return {str(n): dict(zip(FACTS, each, strict=True)) for n, each in enumerate(companies, 1)}


def test_a_company_that_overtakes_the_leader_makes_the_front_page():
    first = figures((6000, 0.5, 500, 50), (6000, 0.3, 300, 30), (6000, 0.2, 200, 20))
    second = figures((6000, 0.3, 300, 60), (5400, 0.5, 450, 10), (6000, 0.2, 200, 20))
    lead, *briefs = articles_of([first, second], TEAMS)
    assert (lead.kind, lead.teams) == ("new_leader", [TEAMS[1]])
    assert "Bob" in lead.headline and "50,0" in lead.text and "Bob" in lead.question
    assert ("big_not_rich", TEAMS[:2]) in [(each.kind, each.teams) for each in briefs]


def test_companies_that_tie_are_never_told_apart():
    alike = figures(*[(6000, 1 / 3, 300, 30)] * 3)
    assert {story.kind for story in edition([alike], {"1"})} == {
        "close_race",
        "same_price",
        "all_win",
        "takings",
    }


def test_a_market_where_nothing_sells_still_has_a_front_page():
    nothing = figures(*[(0, 0, 0, -30)] * 3)
    assert [edition([nothing] * n, ())[0].kind for n in (1, 2)] == ["all_lose", "same_price"]


def claim_holds(story, history):
    now, before, key = history[-1], history[-2:][0], "".join(story.companies[:1])

    def is_top(value):
        return all(value(key) > value(other) for other in now if other != key)

    def share(each):
        return now[each]["market_share"]

    def profit(each):
        return now[each]["net_income"]

    def price(each):
        return now[each]["price"]

    def takings(round_):
        return sum(each["revenue"] for each in round_.values())

    def rise(each):
        return price(each) / before[each]["price"]

    return {
        "leader": lambda: is_top(share),
        "new_leader": lambda: is_top(share) and not is_top(lambda k: before[k]["market_share"]),
        "close_race": lambda: max(map(share, now)) - share(story.companies[1]) < 0.005,
        "surge": lambda: is_top(lambda each: share(each) - before[each]["market_share"]),
        "top_profit": lambda: is_top(profit) and profit(key) > 0,
        "record": lambda: profit(key) == max(f["net_income"] for r in history for f in r.values()),
        "dear_and_rich": lambda: is_top(price) and is_top(profit),
        "big_not_rich": lambda: is_top(profit) and not is_top(lambda each: now[each]["revenue"]),
        "comeback": lambda: before[key]["net_income"] < 0 < profit(key),
        "setback": lambda: before[key]["net_income"] > 0 > profit(key),
        "price_cut": lambda: rise(key) < 1 and is_top(lambda each: -rise(each)),
        "price_rise": lambda: rise(key) > 1 and is_top(rise),
        "cheapest": lambda: is_top(lambda each: -price(each)),
        "dearest": lambda: is_top(price),
        "same_price": lambda: len(set(map(price, now))) == 1,
        "boom": lambda: takings(now) > takings(before),
        "slump": lambda: takings(now) < takings(before),
        "takings": lambda: story.figures == (takings(now),),
        "all_win": lambda: min(map(profit, now)) > 0,
        "all_lose": lambda: max(map(profit, now)) < 0,
    }[story.kind]()


def test_every_story_is_true_and_no_front_page_repeats_the_last():
    chance, printed = random.Random(1), set()
    for _ in range(80):
        history, leads = [], []
        for _ in range(6):
            rows = [(chance.choice((50, 60, 70)), chance.randint(1, 5)) for _ in TEAMS]
            market = sum(sold for _, sold in rows)
            history.append(
                figures(*((p, n / market, p * n, chance.randint(-9, 12)) for p, n in rows))
            )
            stories = edition(history, {"1"})
            assert all(claim_holds(story, history) for story in stories)
            printed |= {story.kind for story in stories}
            leads.append(articles_of(history, TEAMS)[0])
        assert all(last.kind != lead.kind for last, lead in pairwise(leads))
    assert printed == INTEREST.keys() == WORDINGS.keys()
