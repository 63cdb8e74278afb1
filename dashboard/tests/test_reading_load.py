"""The words on a beginner's required path, in every round of every trade.

e2e/test_reading_load.py walks one round in a browser, and checks this way of counting.
"""

from collections import defaultdict
from itertools import zip_longest

import pytest

from arena.scenarios.registry import installed_scenarios
from arena.tests.classroom import close_rounds, inputs_of, new_game, new_seat, pupil_browser, url
from arena.tests.reading import seen_in, words_in
from pedagogy.situations import attempts
from pedagogy.tests.pupils import as_form, finish_debriefs, open_attempts, right_answer
from pedagogy.tests.simulated_games import TRADES, wordings_of

pytestmark = pytest.mark.django_db

WORDS_A_ROUND = 500
FRAME = 13  # The status bar and the footer, which stay the same from page to page.


def play_round(game, seat, browser):
    """Each page met by a pupil who answers, changes a price and submits."""

    def read(name):
        return browser.get(url(name, game), follow=True)

    def press(page, action, **typed):
        form = inputs_of(page) | typed | {"action": action}
        return browser.post(url("play:decide", game), form, follow=True)

    pages = {"company": read("play:home"), "situation": read("situation")}
    [attempt] = open_attempts(seat)
    answer = inputs_of(pages["situation"]) | as_form(right_answer(attempt))
    pages["desks"] = browser.post(url("situation", game), answer, follow=True)
    name, price = next(each for each in inputs_of(pages["desks"]).items() if "price" in each[0])
    pages["review"] = press(pages["desks"], "review", **{name: int(price.partition(",")[0]) + 1})
    pages["waiting"] = press(pages["review"], "submit")
    assert 'id="waiting"' in pages["waiting"].text
    close_rounds(game)
    finish_debriefs(game)
    pages |= {"result": read("play:results"), "lesson": read("debrief")}
    return {name: page.text for name, page in pages.items()}


def draws_of(scenario):
    """Enough choices of scripts for each of level 1's to be played once."""
    by_round = defaultdict(list)
    for key, (first, *_) in wordings_of(scenario).items():
        if first.round and (first.from_level or 1) == 1:
            by_round[first.round].append(key)
    return [
        pytest.param(scenario, list(filter(None, keys)), id=f"{scenario}-{place}")
        for place, keys in enumerate(zip_longest(*by_round.values()))
    ]


@pytest.mark.parametrize(
    ("scenario", "scripts"),
    [each for key in ("nova", *TRADES, "nova_group") for each in draws_of(key)],
)
def test_a_beginners_round_has_one_situation_and_five_hundred_words(scenario, scripts, monkeypatch):
    monkeypatch.setattr(attempts, "secret_seed_of", lambda *_: "01" * 16)
    game = new_game(
        scenario=scenario,
        teams=1,
        bots=3,
        rounds=installed_scenarios()[scenario].rounds,
        seed="01" * 16,
        teacher_options={"chosen_situations": scripts},
    )
    seat = new_seat(game, "Léa Martin")
    browser = pupil_browser(seat)
    for number in range(1, game.round_count + 1):
        pages = play_round(game, seat, browser)
        words = {name: words_in(page) for name, page in pages.items()}
        longest = seen_in(pages[max(words, key=words.get)])
        assert FRAME + sum(words.values()) <= WORDS_A_ROUND, (number, words, longest)
