"""The live screen and the projector."""

import re
import time
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.economy.deciding.open_round import OpenRound
from arena.games.rounds.drafts import save_draft
from arena.games.rounds.undoing import end_practice, reopen_round
from arena.models import Turn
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
from competition.ranking import Ranking
from dashboard.teacher.class_debrief import class_debrief
from dashboard.teacher.team_progress import watch_teams
from pedagogy.situations.answering import open_hint, submit_answer
from pedagogy.tests.pupils import answer_well, open_attempts, right_answer

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return new_game(teams=3)


@pytest.fixture
def desk(game):
    return staff_browser(game.teacher)


def test_the_screen_says_who_needs_help(game, desk):
    lea, sam, zoe = (new_seat(game, name) for name in ("Léa", "Sam", "Zoé"))
    plan = OpenRound(game, lea.team).starting_point()
    save_draft(lea, stamp_of(lea), plan | {"expected_sales": 1})
    save_draft(sam, stamp_of(sam), plan | {"price": 100, "marketing": 9_000_000})
    for level in (1, 2, 3):
        open_hint(zoe, 1, open_attempts(zoe)[0].key, level)
    answer_well(lea)
    rows = watch_teams(game, [lea, sam, zoe])
    assert [row.is_untouched for row in rows] == [True, False, True]
    assert [row.cash == "crisis" for row in rows] == [False, True, False]
    assert [row.members[0][2:] for row in rows] == [
        (True, False, 0),
        (False, True, 0),
        (False, True, 3),
    ]
    page = text_of(desk.get(url("teacher:game", game)))
    assert "Zoé Bloque, 3 indices Plan suggéré intact" in page and "Sam Crise" in page
    assert not Turn.objects.filter(played__isnull=False).exists()


def test_coming_to_play_is_noted_once_and_reading_results_is_not(game, desk):
    lea = new_seat(game, "Léa")
    browser = pupil_browser(lea)
    close_rounds(game)
    browser.get(url("play:decide", game, depuis=1), follow=True)
    assert "Léa ○" in text_of(desk.get(url("teacher:game", game)))
    browser.get(url("play:decide", game))
    with CaptureQueriesContext(connection) as queries:
        browser.get(url("play:decide", game))
    assert not [query for query in queries if query["sql"].startswith("UPDATE")]
    lea.refresh_from_db()
    assert [lea.attended(number) for number in (1, 2, 3)] == [True, True, False]


def test_the_poll_is_one_query_and_follows_drafts_at_its_own_pace(
    game, desk, client, monkeypatch, django_assert_num_queries
):
    lea = new_seat(game, "Léa")
    save_draft(lea, stamp_of(lea), {"price": 5000})
    page = desk.get(url("teacher:game", game)).text
    address = unescape(re.search(r'hx-get="([^"]*/pouls[^"]*)"', page)[1])
    drawn_at = int(address.rpartition("=")[2])
    monkeypatch.setattr(time, "time", lambda: drawn_at + 60)
    with django_assert_num_queries(1):
        assert "HX-Trigger" not in client.get(address)
    save_draft(lea, stamp_of(lea), {"price": 5100})
    assert desk.get(address)["HX-Trigger"] == '{"stale": {}}'
    monkeypatch.setattr(time, "time", lambda: drawn_at + 1)
    assert "HX-Trigger" not in desk.get(address)
    new_seat(game, "Sam")
    assert desk.get(address)["HX-Trigger"] == '{"stale": {}}'
    guesses = [client.get(url("teacher:pulse", game, state=number)) for number in range(6)]
    assert {(reply.content, reply["HX-Trigger"]) for reply in guesses} == {(b"", '{"stale": {}}')}


@pytest.mark.parametrize("when", ["revealed", "at_the_end"])
def test_pupils_see_the_ranking_only_when_the_teacher_chose(when):
    game = new_game(rounds=4, ranking_shown=when)
    pupil, desk = pupil_browser(new_seat(game, "Léa")), staff_browser(game.teacher)

    def is_shown():
        pages = [pupil.get(url(name, game), follow=True) for name in ("ranking", "play:results")]
        return ["data-rank" in page.text for page in pages]

    close_rounds(game)
    assert is_shown() == [False, False]
    desk.post(url("teacher:podium", game, 1))
    assert is_shown() == [when == "revealed"] * 2
    close_rounds(game, 3)
    assert is_shown() == [True, when == "at_the_end"]


def test_the_projector_reveals_from_the_last_and_names_no_pupil(game, desk):
    answer_well(lea := new_seat(game, "Léa Martin"))
    lobby = desk.get(url("teacher:projector", game), follow=True)
    close_rounds(game)
    assert desk.get(url("teacher:projector", game, tour=1))["Location"] == url(
        "teacher:customers", game, 1
    )
    order = [place.team.name for place in Ranking(game, 1).places]
    for seen in (0, 1, 4):
        page = desk.get(url("teacher:podium", game, 1, vus=seen))
        assert (
            re.findall(r'<h2 class="name">\s*([^<]*?) ?<', unescape(page.text)) == order[4 - seen :]
        )
        assert not [name for name in order[: 4 - seen] if name in text_of(page)]
        assert ("Financière" in page.text) == bool(seen) and "Maîtrise" not in page.text
    slides = ("customers", "front_page", "question", "class_debrief")
    for shown in (lobby, page, *(desk.get(url(f"teacher:{name}", game, 1)) for name in slides)):
        assert "Léa" not in shown.text and lea.code not in text_of(shown).replace(" ", "")


def test_closing_warns_of_pupils_who_would_get_a_zero(game, desk):
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    answer_well(lea)
    assert "1\u00a0élève n’a pas répondu" in desk.get(url("teacher:game", game)).text
    answer_well(sam)
    assert "pas répondu" not in desk.get(url("teacher:game", game)).text


def test_a_round_closed_from_the_projector_keeps_its_ranking_hidden(game, desk):
    page = desk.post(url("teacher:close", game, 1), {"projector": ""}, follow=True)
    assert "Le tour est clos" in page.text and "IPG" not in text_of(page)


def test_the_class_debrief_finds_the_commonest_mistake(game):
    for index in range(3):
        seat = new_seat(game, f"Élève {index}")
        attempt = open_attempts(seat)[0]
        answer = right_answer(attempt)
        submit_answer(seat, 1, attempt.key, answer if index else answer._replace(figure=-1e6))
    close_rounds(game)
    debrief = class_debrief(game, 1)
    assert (debrief.mistake.trap.kind, debrief.mistake.made) == ("Calcul manqué", 1)
    assert len(debrief.questions) == 3
    assert [len(chart.table.rows) for chart in debrief.charts] == [4, 4]


@pytest.mark.parametrize("mode", ["learning", "competition"])
def test_no_slide_depends_on_a_teams_private_figures(mode):
    close_rounds(game := new_game(mode=mode))
    desk = staff_browser(game.teacher)

    def projected():
        names = ("customers", "podium", "front_page", "question", "class_debrief")
        return [text_of(desk.get(url(f"teacher:{name}", game, 1, vus=4))) for name in names]

    before = projected()
    for team in game.teams.all():
        turn = team.turns.get(number=1)
        turn.facts |= dict.fromkeys(turn.facts.keys() - game.rounds.first().public[team.key], -7)
        turn.save()
    assert projected() == before and "Part de marché" in before[-1]


def test_only_the_marked_situation_earns_the_tick_and_spares_the_warning():
    game = new_game(level=3)  # Beginners meet one situation a round.
    desk = staff_browser(game.teacher)
    lea = new_seat(game, "Léa")
    save_draft(lea, stamp_of(lea), {"price": 3000, "production": 1000})  # It sells at a loss.
    close_rounds(game)
    marked, detected = open_attempts(lea)
    submit_answer(lea, 2, detected.key, right_answer(detected))
    page = desk.get(url("teacher:game", game)).text
    assert 'aria-label="a répondu"' not in page and "1\u00a0élève n’a pas répondu" in page
    submit_answer(lea, 2, marked.key, right_answer(marked))
    page = desk.get(url("teacher:game", game)).text
    assert 'aria-label="a répondu"' in page and "pas répondu" not in page


@pytest.mark.parametrize("is_practice", [False, True])
def test_a_rounds_pages_leave_the_screen_when_it_is_taken_back(is_practice):
    close_rounds(game := new_game(practice=is_practice))
    desk = staff_browser(game.teacher)
    pages = [
        url(f"teacher:{name}", game, 1)
        for name in ("customers", "podium", "front_page", "question", "class_debrief")
    ]
    pages.append(url("teacher:results", game))
    polls = [re.search(r'id="pulse".*hx-get="([^"]+)"', desk.get(page).text)[1] for page in pages]
    new_seat(game, "Léa")  # What pupils do meanwhile must not restart the podium's animation.
    assert not any("HX-Trigger" in desk.get(poll) for poll in polls)

    end_practice(game.pk) if is_practice else reopen_round(game.pk, 1)
    assert all(desk.get(poll)["HX-Trigger"] == '{"stale": {}}' for poll in polls)
    assert all(desk.get(page).status_code == 302 for page in pages)
