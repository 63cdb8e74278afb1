"""What a team reads of a round agrees with itself, with the market page and with its books."""

from io import BytesIO
from itertools import pairwise

import pytest
from openpyxl import load_workbook

from arena.economy.results.indicators import indicator_cards
from arena.economy.volumes import why_unmet
from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.positions import read_round
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    pupil_browser,
    stamp_of,
    text_of,
    url,
)
from common.jobs.tests.waiting import download
from common.numbers import euros, number

pytestmark = pytest.mark.django_db


class Team:
    def __init__(self, **design):
        self.game = new_game(teams=1, bots=2, seed="01" * 16, **design)
        self.seat = new_seat(self.game, "Léa")
        self.browser = pupil_browser(self.seat)

    def play(self, changes):
        """The suggested plan, with these changes. Returns the round's facts."""
        number, team = self.game.open_round, self.seat.team
        position = read_round(self.game, number).position
        plan = self.game.rules.standing_decision(position, team.key, None)
        submit_decision(self.seat, stamp_of(self.seat), {**plan, **changes})
        self.before = self.reads("play:decide", relire="")
        close_rounds(self.game)
        return team.turns.get(number=number).facts

    def opens(self, name, *arguments, **query):
        return self.browser.get(url(name, self.game, *arguments, **query))

    def reads(self, name, *arguments, **query):
        return text_of(self.opens(name, *arguments, **query))


def spaced(text):
    return " ".join(text.split())


def test_scrapped_units_are_announced_then_accounted_for():
    team = Team(level=2)
    facts = team.play({"production": 4000})
    scrapped, sold, left = (int(facts[key]) for key in ("scrapped", "sold", "stock_units"))
    assert 4000 - sold - left == scrapped > 0
    assert f"Rebuts, invendables {scrapped}" in team.before
    assert spaced(
        f"Stock initial 0 Production lancée +4 000 Rebuts −{scrapped} "
        f"Ventes −{number(sold)} Stock final {number(left)}"
    ) in team.reads("play:figures")


def test_a_hotel_with_empty_rooms_blames_its_quota():
    team = Team(scenario="hotel")
    facts = team.play({"production.platform": 100, "expected_sales.platform": 800})
    assert facts["idle"] > facts["unmet"] > 0
    for page in (team.before, team.reads("play:figures")):
        assert "À cause de votre quota" in page
        assert "disponibilités" not in page


@pytest.mark.parametrize(
    ("idle", "cause"),
    [
        (949, "à cause de votre quota"),
        (0, "faute de disponibilités"),
        (200, "à cause de votre quota (200) et faute de disponibilités (500)"),
    ],
)
def test_a_quota_costs_no_more_sales_than_there_was_room_for(idle, cause):
    assert why_unmet({"unmet": 700, "idle": idle, "scrapped": 0}) == cause


def test_the_mean_price_is_the_same_on_both_pages_and_is_weighted_by_sales():
    team = Team(scenario="hotel")
    prices = {"price.direct": 8_000, "price.platform": 12_000, "production.platform": 100}
    direct = team.play(prices)["sold"] - 100
    mean = spaced(euros((direct * 8_000 + 100 * 12_000) / (direct + 100), 2))
    assert f"Prix moyen {mean}" in team.reads("play:figures")
    assert f"{team.seat.team} {mean}" in team.reads("play:market")


@pytest.mark.parametrize("extra", [{"markdown.gifts": 30}, {"special_order": 1}], ids=str)
def test_sales_never_exceed_the_demand_shown(extra):
    team = Team(scenario="shop", level=2)
    plenty = dict.fromkeys(("production.gifts", "production.linen", "production.tableware"), 2500)
    team.play(plenty)
    facts = team.play(plenty | extra)
    assert facts["sold"] > facts["demand"]
    page, sold = team.opens("play:figures"), spaced(number(facts["sold"]))
    assert f"Total {sold} {sold}" in text_of(page)
    demand, sales, _ = page.context["charts"][2].series
    assert demand.values == sales.values


@pytest.mark.parametrize(
    ("scenario", "has_note"),
    [("nova", True), ("shop", False), ("hotel", False), ("consultancy", False)],
)
def test_only_a_maker_reads_how_its_stock_is_valued(scenario, has_note):
    team = Team(scenario=scenario)
    team.play({})
    assert ("reste à vendre" in team.reads("play:books")) == has_note
    workbook = download(team.browser, url("play:workbook", team.game))
    sheet = load_workbook(BytesIO(workbook.content)).worksheets[0]
    assert ("reste à vendre" in sheet.cell(sheet.max_row, 1).value) == has_note


def test_the_decision_played_lists_what_was_granted():
    team = Team(level=6)
    team.play({"borrowing": 30_000_000, "dividend": 5_000_000, "production": 12_000})
    page = team.reads("play:figures")
    # The bank lends 1.5 times an equity of 150,000 € less the dividend; 80,000 € are already out.
    assert "Dividendes 20 000 € (demandé : 50 000)" in page
    assert "Nouvel emprunt 115 000 € (demandé : 300 000)" in page
    assert "(demandé : 12 000)" in page


def test_a_change_too_small_to_print_is_no_change():
    setup = new_game(level=6).rules.setup
    history = [{"morale": 1, "revenue": 0}, {"morale": 1.004, "revenue": 100}]
    changes = {card.label: card.change for card in indicator_cards(setup, history, up_to_level=6)}
    assert (changes["Moral"], changes["Chiffre d’affaires"]) == (0, 100)


def test_nobody_is_dismissed_beyond_the_headcount():
    team = Team(scenario="consultancy", level=6)
    team.play({"dismissals": 15})
    assert "seront ramenés à 8" in team.before
    assert "Licenciements 8 personnes (demandé : 15)" in team.reads("play:figures")


def test_each_total_opens_at_the_last_balance_sheet_as_the_bank_account_changes_sides():
    team = Team(level=6)
    balances = [
        team.play(each)["net_cash"]
        for each in (
            {"production": 6500, "marketing": 4_500_000, "price": 7000},
            {},
            {"equity": 10**7},
        )
    ]
    assert balances[0] < 0 < balances[2]
    for key in ("total_assets", "total_liabilities", "cash", "bank_credit"):
        pages = [team.opens("play:entries", key, tour=n).context for n in range(4)]
        for before, now in pairwise(pages):
            assert now["brought_forward"] == before["amount"]
    assets = team.reads("play:entries", "total_assets", tour=1)
    assert "le compte quitte l’actif −25 000,00" in assets
