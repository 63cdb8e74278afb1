"""The pages of a company with a range, several markets and two workshops."""

import re

import pytest

from arena.economy.company.newspaper import price_move
from arena.economy.deciding.typed_levers import read_value
from arena.economy.portfolio.annual_reports import RATIOS, comparison
from arena.economy.portfolio.sales import exchange_rows, splits_of
from arena.engine.records import Exchange
from arena.scenarios.contract import Options
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.translations import as_written
from arena.tests.classroom import close_rounds, inputs_of, new_game, new_seat, pupil_browser, url
from common.numbers import NumberError, parse_number

LIVE = {"HX-Request": "true"}


@pytest.fixture(scope="module")
def setup():
    manifest = installed_scenarios()["nova_group"]
    return manifest.rules(as_written(manifest.parameters()), Options(level=6, period="year")).setup


def seated(level):
    game = new_game(scenario="nova_group", teams=1, level=level, rounds=4, period="year", seed="2a")
    seat = new_seat(game, "Léa")
    return game, seat, pupil_browser(seat)


def form_of(page):
    return inputs_of(page) | {"supplier": "usual", "insurance": "none"}


def shown_levers(page):
    return set(re.findall(r'<(?:input|select)[^>]*\bid="lever-([\w-]+)"', page.text))


def text_at(page, element):
    return re.search(rf'id="{element}"[^>]*>([^<]*)', page.text)[1].strip()


@pytest.mark.django_db
def test_a_lever_appears_once_its_product_and_its_market_are_there():
    game, _, browser = seated(3)
    address = url("play:decide", game)
    first = browser.get(address)
    prices = {name for name in shown_levers(first) if name.startswith("price")}
    assert prices == {"price-pop-france", "price-go-france"}
    assert {"entry-germany", "performance-studio"} <= shown_levers(first)
    acts = {"entry.germany": "1", "performance.studio": "60", "action": "submit"}
    browser.post(address, form_of(first) | acts)
    close_rounds(game)
    second = shown_levers(browser.get(address))
    assert {"price-pop-germany", "marketing-germany"} <= second
    assert not second & {"entry-germany", "performance-studio", "production-studio"}
    assert "Studio" not in browser.get(f"{address}?relire").text.partition("<main")[2]
    close_rounds(game)
    third = browser.get(address)
    assert {"price-studio-germany", "production-studio"} <= shown_levers(third)
    assert parse_number(inputs_of(third)["production.studio"]) > 0


@pytest.mark.django_db
def test_the_margins_the_loads_and_the_map_follow_what_is_typed():
    game, _, browser = seated(3)
    address = url("play:decide", game)
    form = form_of(browser.get(address)) | {"margin.retail": "40", "performance.pop": ""}
    form |= {"production.go": "0", "convenience.pop": "", "performance.go": ""}
    form |= {"convenience.go": "", "production.pop": "1000"}
    low, high = (
        browser.post(address, form | {"price.pop.france": price}, headers=LIVE)
        for price in ("60", "160")
    )
    margins = [
        parse_number(text_at(page, "lever-price-pop-france-reading").partition(":")[2])
        for page in (low, high)
    ]
    # Of 100 € more, retailers pass on 60 and direct sale all.
    assert 60 < margins[1] - margins[0] < 100
    assert "data-project" not in low.text and low.text.count("data-bottleneck") == 1
    aimed = browser.post(address, form | {"performance.pop": "30"}, headers=LIVE)
    assert aimed.text.count("data-project") == 1 and 'class="target"' in aimed.text
    # Every part that a reply redraws is on the page.
    page = browser.get(address).text
    redrawn = re.findall(r'id="([\w-]+)"\s+hx-swap-oob', aimed.text)
    assert "planned-map" in redrawn and [x for x in redrawn if f'id="{x}"' not in page] == []


@pytest.mark.django_db
def test_a_rivals_report_shows_its_published_figures_and_a_plain_trade_has_none():
    game, seat, browser = seated(1)
    close_rounds(game)
    rival = game.teams.exclude(pk=seat.team_id).get()
    page = browser.get(url("play:annual_report", game, rival.number)).text
    shown = re.search(r'data-line="equity".*?<td>(.*?)</td>', page, re.DOTALL)[1]
    assert abs(100 * parse_number(shown) - rival.turns.get(number=1).facts["equity"]) <= 50
    assert browser.get(url("play:annual_report", game, 99)).status_code == 404
    plain = new_game()
    other = pupil_browser(new_seat(plain, "Tom"))
    close_rounds(plain)
    for name in "play:portfolio", "play:sales", "play:ratios":
        assert other.get(url(name, plain)).status_code == 302


@pytest.mark.parametrize("typed", ["95", "95 $", "$95", "95,00 $ HT"])
def test_a_price_in_dollars_takes_its_own_sign(setup, typed):
    [control] = [each for each in setup.controls if each.name == "price.pop.usa"]
    assert read_value(control, typed) == 9500
    with pytest.raises(NumberError, match=r"\$"):
        read_value(control, "95 €")


def test_each_split_adds_up_to_the_revenue_as_it_is_shown(setup):
    economy = setup.economy
    parts = [*economy.products, *economy.markets, *economy.channels]
    facts = {f"{name}_{key}": 0 for name in ("sold", "revenue") for key in parts}
    facts |= {"sold": 9, "revenue": 30_120, "revenue_pop": 10_040, "revenue_go": 20_080}
    facts |= {"revenue_france": 10_040, "revenue_usa": 10_040, "revenue_retail": 20_080}
    splits = splits_of(economy, facts)
    assert [sum(each.revenue for each in split.slices) for split in splits] == [30_100] * 3
    assert [each.key for each in splits[1].slices] == ["france", "usa", "other"]


def test_the_rate_takes_its_part_of_the_sales(setup):
    # 1,000 $ fetch 900 € where they would have fetched 1,000 €.
    rows = exchange_rows(setup.economy.markets["usa"], Exchange(1, 0.9, 1, 0, 0, 0), 90_000)
    assert parse_number(rows[2][1]) == -100


def test_a_loss_on_negative_equity_is_no_return_and_stays_out_of_the_median(setup):
    figures = dict.fromkeys((key for x in RATIOS.values() for key in (x.part, *x.base)), 100)
    companies = [
        figures | {"net_income": income, "equity": equity}
        for income, equity in [(10, 100), (60, 200), (-50, -100)]
    ]
    lines = {line.key: line.cells for line in comparison(setup, companies)}
    assert [cell.split()[0] for cell in lines["return_on_equity"]] == ["10,0", "30,0", "—", "20,0"]
    assert lines["receivable_days"] == ["360"] * 4


def test_a_dearer_product_in_the_range_is_no_price_rise():
    before = {"price": 50, "price_pop_france": 60}
    assert price_move(before, {"price": 80, "price_pop_france": 60, "price_go_france": 99}) == 0
    assert price_move(before, {"price": 80, "price_pop_france": 66}) == pytest.approx(0.1)
