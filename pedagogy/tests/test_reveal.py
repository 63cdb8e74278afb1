"""A world stays secret while it is being played, and the final debrief then reveals it."""

import re

import pytest
from django.db import transaction

from arena.engine.inputs.families import DrawnWorld
from arena.games.teaching import archive_game
from arena.models import Game
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, text_of, url
from pedagogy.situations import attempts
from pedagogy.tests.pupils import finish_debriefs

pytestmark = pytest.mark.django_db

LOYAL = DrawnWorld(
    family="loyalty", figures={"loyalty": 3, "peak": 1.5}, segments={}, looming=("flood",)
)
# Nothing sets the two apart before the second round is played.
PLAIN = DrawnWorld(family="premium", figures={"image": 0.5}, segments={}, looming=())
BOOKS = r"comptes|ecritures|fec|acces|\.pdf"  # They hold only what has happened.


def all_that_is_read(pupil, game):
    """Each page of the game that links lead to, without its clue."""
    pages, waiting = {}, [url("play:home", game), url("play:decide", game, relire="")]
    while waiting:
        if (address := waiting.pop()) in pages:
            continue
        page = pupil.get(address, follow=True)
        if "html" not in page["Content-Type"]:
            continue
        html = re.sub(r'<figure class="clue".*?</figure>|<h2>Ce qu’on vous a dit', "", page.text)
        values = re.findall(r'value="([-\d\s,.]+)"', html)
        pages[address] = re.findall(r"\d[\d\s,]*|monde", re.sub("<[^>]+>", "|", html)), values
        links = re.findall(r'href="(/[^"#?]*)', page.text)
        waiting += [link for link in links if game.slug in link and not re.search(BOOKS, link)]
    return pages


def test_no_page_tells_two_worlds_apart_before_their_results_do(monkeypatch):
    monkeypatch.setattr(attempts, "secret_seed_of", lambda *_: "the same")
    game = new_game(level=3, teams=1, seed="0" * 32)
    pupil, read = pupil_browser(new_seat(game, "Léa")), []
    for world in LOYAL, PLAIN:
        with transaction.atomic():
            # The board's goal is meant to know the world.
            Game.objects.update(world=world.model_dump(mode="json"), goals={"6": 10_000_000})
            close_rounds(game)
            finish_debriefs(game)
            read.append(all_that_is_read(pupil, game))
            transaction.set_rollback(True)
    assert {url(name, game) for name in ("play:customers", "situation")} <= read[0].keys()
    assert read[0] == read[1]


def test_the_final_debrief_reveals_the_world_once_nobody_is_playing_in_it():
    game, twin = new_game(level=2, rounds=4, world=LOYAL), new_game(world=LOYAL)
    pupil = pupil_browser(new_seat(game, "Léa"))
    assert pupil.get(url("spending", game)).status_code == 302
    close_rounds(game, 4)
    withheld = pupil.get(url("final_debrief", game)).text
    assert "world-withheld" in withheld and "data-family" not in withheld
    assert pupil.get(url("spending", game)).status_code == 302

    archive_game(twin.pk, is_archived=True)
    revealed = pupil.get(url("final_debrief", game))
    assert 'data-family="loyalty"' in revealed.text and url("spending", game) in revealed.text
    assert "tour 2 Fidélité : × 3,0" in text_of(revealed)
    spending = pupil.get(url("spending", game))
    assert set(re.findall(r'data-lever="(\w+)"', spending.text)) == {
        *("marketing", "quality", "maintenance", "rse")
    }


def test_a_team_that_advertised_with_nothing_to_sell_is_told_why_it_lost():
    game = new_game(rounds=4, teams=1)
    seat = new_seat(game, "Léa")
    seat.team.turns.update(draft={"price": 5900, "production": 500, "marketing": 1_000_000})
    close_rounds(game, 4)
    page = pupil_browser(seat).get(url("spending", game))
    assert "a rapporté 0 €." in text_of(page)
    assert 'id="sold-out"' in page.text
