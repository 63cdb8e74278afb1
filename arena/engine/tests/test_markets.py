"""Markets, channels and the dollar, on figures that can be checked on paper."""

from arena.engine.accounting.opening import open_company
from arena.engine.bots.deciding import decide
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import EventCard
from arena.engine.planning.forecast import look_ahead
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.engine.tests.paper_group import PARTS, euros, paper_group, play_group
from arena.engine.tests.random_games import economy_with

PAPER = paper_group()
EXPORTING = {"production.pop": 4000}


def abroad(*rounds, setup=PAPER, cards=None):
    rounds = [EXPORTING | each for each in rounds]
    return play_group(setup, *rounds, cards=cards, alike=True, markets={"usa": 0})


def test_retailers_keep_their_margin_and_pay_late_and_direct_customers_pay_at_once():
    (result,) = play_group(PAPER, {})
    # 1,800 at 35 € and 1,200 at 50 €. Transport is 1 €, and 2 € more to deliver a parcel.
    assert [each[1:] for each in result.trace.invoices] == [
        ("france", "retail", 1800, 6_300_000, 180_000),
        ("france", "direct", 1200, 6_000_000, 360_000),
    ]
    assert euros(result, "701", "6242", "411") == [-123_000, 5_400, 31_500]  # 45 days of 90.


def test_a_thinner_margin_loses_shelves():
    (result,) = play_group(PAPER, {"margin.retail": 10}, alike=True)
    # Retail covers 2 × 100 ÷ (100 + 900) of its 0.6, so the reach is 0.12 + 0.4.
    assert result.trace.sales.demand == {"home.pop": int(12_000 * 0.52 / (3 * 0.52 + 1))}
    assert result.trace.invoices[0][3:5] == (562, 562 * 4500)


def test_a_market_costs_money_now_and_opens_later():
    entering = EXPORTING | {"entry.usa": 1, "marketing.usa": 300_000}
    first, second = play_group(PAPER, entering, entering, alike=True)
    assert euros(first, "6226", "623", "613") == [20_000, 2_000, 10_000]
    assert "away.pop" not in first.trace.sales.demand
    assert euros(second, "6226", "623", "613") == [0, 5_000, 12_000]
    # 50 $, less 30 %, at 0.80 €.
    assert second.trace.invoices[-1] == ("pop", "usa", "retail", 1000, 2_800_000, 400_000)


def test_an_export_bears_no_vat():
    (result,) = abroad({}, setup=paper_group(vat=True))
    sales = {e.label[1]: dict(e.lines) for e in result.entries if e.label[0] == "sales"}
    assert sales["sale.pop.usa.retail"] == {"411": 2_800_000, "701": -2_800_000}
    assert sales["sale.pop.france.retail"]["44571"] == -1_260_000


def test_a_move_of_the_dollar_is_booked_on_what_is_owed_and_lasts():
    _, second, third = abroad({}, {}, {}, cards={2: [EventCard("dollar_up")]})
    # 17,500 $ were owed at 0.80 €, and come in at 0.88 €.
    assert euros(second, "756", "656") == [-1_400, 0]
    assert second.trace.invoices[-1].revenue == third.trace.invoices[-1].revenue == 3_080_000
    assert euros(third, "756", "656") == [0, 0]


def test_a_full_hedge_earns_the_same_whichever_way_the_dollar_goes():
    earned = []
    for card in ("dollar_up", "dollar_down"):
        second = abroad({}, {"hedge.usa": 100}, cards={2: [EventCard(card)]})[1]
        assert second.trace.exchange["usa"].hedged == 5_250_000  # 17,500 $ owed, 35,000 $ sold.
        earned.append(second.trace.invoices[-1].revenue / 100 - sum(euros(second, "756", "656")))
    assert earned == [28_000 - 52_500 * 0.008] * 2


def test_markets_need_neither_a_range_nor_workshops():
    def in_two_markets(data):
        data |= {key: PARTS[key] for key in ("markets", "channels")}
        data["segments"] = {
            key: each | {"market": "usa" if key == "enthusiasts" else "france"}
            for key, each in data["segments"].items()
        }
        data["levers"] = data["levers"] | {"entry": data["levers"]["special_order"]}

    setup = Setup(economy_with(in_two_markets), 6)
    state = State(World(), dict.fromkeys("ab", open_company(setup.economy)[0]))
    for number in (1, 2):
        outlook = look_ahead(setup, state.world, state.companies["a"], number)
        plan = decide(outlook, setup.economy.bots["balanced"], [{}], True, {"entry.usa": 1})
        state, results, _ = resolve(setup, state, dict.fromkeys("ab", plan), 1, number)
    outlets = {each[1:3] for each in results["a"].trace.invoices if each.market}
    assert outlets == {("france", "retail"), ("france", "direct"), ("usa", "retail")}
