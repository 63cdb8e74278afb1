"""An offer, from the end of the situation to the teacher's table and the road not taken."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.replay import replay_game
from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    stamp_of,
    url,
)
from pedagogy.situations.attempts import attempts_of
from pedagogy.tests.pupils import as_form, right_answer

pytestmark = pytest.mark.django_db


def seated(rounds=1, **design):
    game = new_game(**{"level": 2, "teams": 1} | design)
    seats = [new_seat(game, name) for name in ("Léa", "Sami")]
    close_rounds(game, rounds)
    return game, seats, [pupil_browser(seat) for seat in seats]


def answer(browser, game, value, form=None):
    form = form or inputs_of(browser.get(url("play:offer", game)))
    return browser.post(url("play:offer", game), form | {"offer": value})


def turn_of(seat, number=2):
    return seat.team.turns.get(number=number)


def marked(response, attribute):
    return re.findall(rf'data-{attribute}="([^"]*)"', response.text)


def test_the_situation_ends_on_the_offer_and_the_answer_reaches_the_books():
    game, (lea, _), (browser, _) = seated()
    question = browser.get(url("situation", game))
    assert not marked(question, "offer")
    [attempt] = attempts_of(game, lea, 2)
    form = inputs_of(question) | as_form(right_answer(attempt))
    page = browser.post(url("situation", game), form, follow=True)
    assert marked(page, "offer") == ["liquidator"]
    for _ in range(2):  # A double click.
        assert answer(browser, game, "accept", inputs_of(page)).url == url("play:decide", game)
    assert turn_of(lea).draft_version == 1

    review = browser.get(url("play:decide", game, relire=""))
    assert marked(review, "answer") == ["accept"]
    browser.post(url("play:decide", game), inputs_of(review) | {"action": "submit"})
    teacher = staff_browser(game.teacher)
    assert "Acceptation" in teacher.get(url("teacher:game", game)).text
    close_rounds(game)
    assert marked(browser.get(url("play:results", game)), "settled") == ["deal"]
    assert "Lot pour un déstockeur" in browser.get(url("play:entries", game, "revenue")).text
    assert "Offre acceptée" in teacher.get(url("teacher:results", game)).text
    assert [verdict.differences for verdict in replay_game(game)] == [[], []]


def test_an_answer_keeps_a_teammates_levers_and_never_overwrites_their_answer():
    game, (lea, _), (hers, his) = seated()
    her_form, desks = (
        inputs_of(hers.get(url(page, game))) for page in ("play:offer", "play:decide")
    )
    answer(his, game, "refuse")
    hers.post(url("play:decide", game), desks | {"price": "61", "offer": "", "action": "save"})
    assert answer(hers, game, "accept", her_form).url == url("play:offer", game)
    page = hers.get(url("play:offer", game))
    assert "Sami a répondu entre-temps" in page.text and turn_of(lea).draft["offer"] == "refuse"
    answer(hers, game, "counter_1", inputs_of(page))
    assert turn_of(lea).draft.items() >= {"price": 6100, "offer": "counter_1"}.items()


def test_a_submitted_decision_or_a_closed_round_takes_no_answer():
    game, (lea, sami), (browser, _) = seated()
    form = inputs_of(browser.get(url("play:offer", game)))
    assert answer(browser, game, "maybe", form).status_code == 400
    elsewhere = answer(browser, game, "refuse", form | {"next": "//example.org/"})
    assert elsewhere.url == url("play:decide", game)
    submit_decision(sami, stamp_of(sami), turn_of(sami).draft)
    answer(browser, game, "accept", form)
    assert turn_of(lea).draft["offer"] == "refuse"
    close_rounds(game)
    answer(browser, game, "accept", form)
    assert turn_of(lea, 3).draft is None


def test_an_answer_is_never_repeated_and_can_change_when_its_round_is_reopened():
    game, (lea, _), (browser, _) = seated()
    answer(browser, game, "accept")
    close_rounds(game)
    reopen_round(game.pk, 2)
    game.refresh_from_db()
    answer(browser, game, "counter_3")
    close_rounds(game, 2)
    deals = turn_of(lea, 4).opening["deals"]
    assert [deal[:2] for deal in deals] == [["liquidator", "counter_3"], ["spare_line", ""]]


def test_the_sequel_is_told_when_it_comes_and_the_other_road_stops_at_the_last_close():
    game, (lea, _), (browser, _) = seated(rounds=2)
    answer(browser, game, "accept")
    close_rounds(game)
    road = url("other_road", game, tour=3)
    assert road in browser.get(url("debrief", game)).text
    assert "data-sequel-news" not in browser.get(url("play:results", game)).text
    assert "data-sequel-news" in browser.get(url("play:decide", game)).text

    page = browser.get(road)
    fork, facts = page.context["fork"], turn_of(lea, 3).facts
    assert marked(page, "state")[-1] == "ahead" and not fork.has_sequel
    assert fork.taken == ([facts["net_income"]], facts["net_cash"], facts["equity"])
    # So far the line has only cost its rent, less the tax that this saves.
    assert 0.7 * fork.deal.price < -fork.gain < 1.03 * fork.deal.price

    close_rounds(game)
    assert "data-sequel-news" in browser.get(url("play:results", game)).text
    assert marked(browser.get(road), "state")[-1] == "came"
    assert browser.get(url("other_road", game, tour=1)).status_code == 302


def test_the_sandbox_replays_another_answer():
    game, _, (browser, _) = seated(rounds=3)
    rows = browser.get(url("sandbox", game, tour=3, offer="accept")).context["replay"].rows
    [result] = [row for row in rows if row.key == "operating_result"]
    assert result.replayed < result.played


def test_a_competition_plays_no_draft_and_keeps_the_other_road_closed():
    game, _, (browser, _) = seated(mode="competition")
    answer(browser, game, "accept")
    close_rounds(game)
    assert marked(browser.get(url("play:results", game)), "settled") == ["no_deal"]
    assert "other-roads" not in browser.get(url("debrief", game)).text
    assert browser.get(url("other_road", game, tour=2)).status_code != 200


def test_level_1_has_no_offer_and_stores_none():
    game, (lea, _), (browser, _) = seated(rounds=2, level=1)
    assert browser.get(url("play:offer", game)).url == url("play:decide", game)
    assert "offer" not in turn_of(lea).played and "deals" not in turn_of(lea, 3).opening


def test_an_offer_adds_no_query_to_the_busy_pages():
    def queries(level):
        game, _, (browser, _) = seated(rounds=2, level=level)
        counts = []
        for page in ("play:decide", "play:results"):
            browser.get(url(page, game))
            with CaptureQueriesContext(connection) as made:
                browser.get(url(page, game))
            counts.append(len(made))
        return counts

    assert queries(level=2) == queries(level=1)
