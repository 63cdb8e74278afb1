import json
import re
from decimal import Decimal
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.engine.accounting.statements import FIGURES, STATEMENTS
from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.postings import accounts_by_round
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    stamp_of,
    text_of,
    url,
)
from arena.words.notices import WORDINGS

pytestmark = pytest.mark.django_db

PUPIL_PAGES = ("play:decide", "play:results", "play:market", "play:books", "play:team", "ranking")
TEACHER_PAGES = ("teacher:game", "teacher:results", "teacher:pupils")


def queries(client, address):
    client.get(address)
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    return len(captured)


def test_query_counts_grow_with_neither_pupils_nor_rounds():
    counts = []
    for teams, pupils, closed in ((2, 2, 2), (12, 36, 7)):
        game = new_game(teams=teams, rounds=12)
        seats = [new_seat(game, f"Élève {number}") for number in range(pupils)]
        close_rounds(game, closed)
        pupil, teacher = pupil_browser(seats[0]), staff_browser(game.teacher)
        visits = [(pupil, name) for name in PUPIL_PAGES] + [(teacher, n) for n in TEACHER_PAGES]
        counts.append({name: queries(client, url(name, game)) for client, name in visits})
    small, large = counts
    assert {name: count for name, count in large.items() if count > small[name]} == {}


@pytest.mark.parametrize("level", range(1, 7))
def test_each_level_shows_its_levers_and_survives_the_wildest_decision(level):
    game = new_game(level=level, period=("month", "quarter", "year")[level % 3], vat=level > 3)
    lea = new_seat(game, "Léa")
    browser, controls = pupil_browser(lea), game.rules.setup.controls
    form = browser.get(url("play:decide", game)).text
    shown = {each.name for each in controls if f'name="{each.name}"' in form}
    opened = {each.name for each in controls if each.lever.level <= level}
    assert shown == opened - {"offer"}  # Round 1 has none to answer.
    wild = {c.name: c.neutral if c.options else c.maximum for c in controls if c.is_open}
    for _ in range(2):
        submit_decision(lea, stamp_of(lea), wild)
        assert "dépasse sa capacité" in browser.get(url("play:decide", game, relire="")).text
        close_rounds(game)
        assert {browser.get(url(name, game)).status_code for name in PUPIL_PAGES} == {200}


def test_every_notice_of_the_engine_has_words(settings):
    engine = settings.RESOURCES_DIR / "arena" / "engine"
    source = "".join(path.read_text(encoding="utf-8") for path in engine.rglob("*.py"))
    assert set(re.findall(r'\.notice\(\s*"(\w+)"', source)) == set(WORDINGS)


def amount_in(text):
    return Decimal("".join(text.split()).replace("−", "-").replace(",", "."))


def test_each_figure_opens_entries_that_add_up_to_it():
    game = new_game(level=3, vat=True)
    browser = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game, 5)  # The first round of a new year, with its allocation of the result.
    links = {}
    for statement in STATEMENTS:
        page = browser.get(url("play:statement", game, statement.key)).text
        links |= re.findall(r'href="([^"?]*/ecritures/\w+)\?tour=5[^"]*">([^<]+)<', page)
    accounts = accounts_by_round(game.teams.get(number=1))[game.closed_rounds]
    shown = {address.rpartition("/")[2] for address in links}
    assert shown >= {key for key, figure in FIGURES.items() if figure.amount(accounts)}
    for address, shown in links.items():
        context = browser.get(address).context
        effects = sum(row[-1] for row in context["rows"]) + (context["brought_forward"] or 0)
        effects += context["reclassified"]
        assert effects == 100 * amount_in(shown), address


def test_a_brought_forward_balance_is_the_last_rounds_figure():
    game = new_game()
    browser = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game, 5)
    for key in ("net_cash", "equity", "receivables"):
        now, before = (browser.get(url("play:entries", game, key, tour=n)).context for n in (5, 4))
        assert now["brought_forward"] == before["amount"]


def test_a_team_name_stays_text_in_pages_and_charts():
    game = new_game()
    browser = pupil_browser(new_seat(game, "Léa"))
    game.teams.filter(number=2).update(name='<a href="x">Piège</a>')
    close_rounds(game, 2)
    page = browser.get(url("play:market", game))
    explorer = browser.get(url("play:explorer", game, indicateur="price", rival=2))
    figure = json.loads(unescape(re.search(r'data-figure="([^"]*)"', explorer.text)[1]))
    assert '<a href="x">' not in page.text and '<a href="x">Piège</a>' in text_of(page)
    assert figure["data"][1]["name"] == '&lt;a href="x"&gt;Piège&lt;/a&gt;'


def test_no_page_is_kept_for_the_next_pupil():
    game = new_game()
    response = pupil_browser(new_seat(game, "Léa")).get(url("play:decide", game))
    assert response["Cache-Control"] == "no-store"


def test_an_address_typed_with_a_final_slash_works(client):
    assert client.get("/join/").url == "/join"
    assert "Page introuvable" in client.get("/nulle-part/").text


def test_reading_the_situation_is_attending_and_reading_results_is_not():
    game = new_game()
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    close_rounds(game)
    pupil_browser(lea).get(url("situation", game))
    pupil_browser(sam).get(url("play:results", game))
    assert [seat.attended(2) for seat in game.seats.all()] == [True, False]
