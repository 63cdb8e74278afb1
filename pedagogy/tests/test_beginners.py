"""At levels 1 and 2: one situation a round, told by somebody, with only the figures needed."""

import copy

import pytest

from arena.scenarios.registry import enabled_scenarios
from arena.scenarios.situations import Cause
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, url
from arena.tests.reading import seen_in
from pedagogy.situations.needed_figures import given_for_causes, given_for_figure
from pedagogy.tests.pupils import open_attempts

pytestmark = pytest.mark.django_db


def situations_met(**design):
    """In each round, by a team that decides nothing."""
    game = new_game(teams=1, seed="01" * 16, **design)
    seat, counts = new_seat(game, "Léa"), []
    for _ in range(5):
        seat.game.refresh_from_db()
        counts.append(len(open_attempts(seat)))
        close_rounds(game)
    return counts


def test_a_beginner_meets_one_situation_a_round_unless_the_game_froze_an_earlier_scenario():
    assert situations_met(level=2) == [1] * 5
    assert 2 in situations_met(level=3)
    earlier = copy.deepcopy(enabled_scenarios()["nova"].parameters())
    for level in earlier["levels"]:
        level.pop("situations", None)
    assert 2 in situations_met(level=2, parameters=earlier)


def test_a_story_without_a_speaker_is_shown_whole():
    unspoken = copy.deepcopy(enabled_scenarios()["nova"].parameters())
    del unspoken["situations"]["first_price"]["speaker"]
    for game, is_whole in ((new_game(), False), (new_game(parameters=unspoken), True)):
        seat = new_seat(game, "Léa")
        page = seen_in(pupil_browser(seat).get(url("situation", game)).text)
        first, *_, last = open_attempts(seat)[0].posed.question.story.split("\n\n")
        assert first[2:20] in page
        assert (last[:20] in page) == is_whole


def test_a_question_shows_the_figures_that_it_turns_on():
    situations = new_game().rules.situations

    def values(key, places):
        return [situations[key].given[place][1] for place in places]

    # What a sale leaves is in the question: only the fixed costs are missing.
    to_cover = given_for_figure(situations["first_price"], "sales_to_cover")
    assert values("first_price", to_cover) == ["{fixed:euros}"]
    deeper = given_for_causes(situations["price_war"], {"cut_is_deeper"})
    assert values("price_war", deeper) == ["{next_price:price}", "{new_price:price}"]
    principle = Cause(key="principle", text="Le loyer varie.", true_if="False", why="Non.")
    unfigured = situations["first_price"].model_copy(update={"causes": (principle,)})
    assert given_for_causes(unfigured, {"principle"}) == ()
    # The unit margin is not given, so the pupil needs the figures that make it.
    at_a_loss = situations["selling_at_a_loss"]
    assert len(given_for_figure(at_a_loss, at_a_loss.figures[1].key)) == len(at_a_loss.given)
