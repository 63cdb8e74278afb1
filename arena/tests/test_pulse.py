import json
import re
from html import unescape

import pytest

from arena.games.rounds.drafts import save_draft, submit_decision
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, stamp_of, url

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return new_game()


def poller(seat):
    """Polls as the decision page drawn now would."""
    browser = pupil_browser(seat)
    page = browser.get(url("play:decide", seat.game)).text
    address = unescape(re.search(r'hx-get="([^"]*/pouls[^"]*)"', page)[1])
    version = stamp_of(seat).draft_version
    return lambda: browser.get(f"{address}&version={version}", headers={"HX-Request": "true"})


def test_an_idle_poll_is_one_query_and_an_empty_reply(game, django_assert_num_queries):
    poll = poller(new_seat(game, "Léa"))
    with django_assert_num_queries(1):
        reply = poll()
    assert (reply.status_code, reply.content) == (204, b"")
    assert "HX-Trigger" not in reply and "HX-Redirect" not in reply


def test_a_teammates_save_refreshes_the_page_and_a_rivals_does_not(game):
    lea, rival, teammate = (new_seat(game, name) for name in ("Léa", "Sam", "Zoé"))
    poll = poller(lea)
    submit_decision(rival, stamp_of(rival), {"price": 5000})
    assert "HX-Trigger" not in poll()
    save_draft(teammate, stamp_of(teammate), {"price": 5000})
    assert poll()["HX-Trigger"] == '{"stale": {}}'


def test_a_close_sends_the_page_to_the_results(game):
    lea = new_seat(game, "Léa")
    poll = poller(lea)
    close_rounds(game)
    assert "Résultats du tour 1" in pupil_browser(lea).get(poll()["HX-Redirect"], follow=True).text


def test_a_stranger_learns_nothing_from_a_poll(client, game):
    replies = [client.get(url("play:pulse", game, round=number)) for number in (1, 2)]
    assert [(reply.content, reply["HX-Trigger"]) for reply in replies] == [
        (b"", '{"stale": {}}')
    ] * 2


def test_a_decision_page_redrawn_as_its_round_closes_leads_to_the_results():
    game = new_game()
    browser, decide = pupil_browser(new_seat(game, "Léa")), url("play:decide", game)
    sent = json.loads(re.search(r"hx-headers='([^']+)'", browser.get(decide).text)[1])
    redraw = {"HX-Request": "true"} | {name: str(value) for name, value in sent.items()}
    assert browser.get(decide, headers=redraw).status_code == 200
    close_rounds(game)
    assert browser.get(decide, headers=redraw)["HX-Redirect"] == url("play:results", game)
