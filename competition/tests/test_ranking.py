import pytest

from arena.games.rounds.drafts import submit_decision
from arena.tests.classroom import close_rounds, new_game, new_seat, stamp_of
from competition.ipg import WEIGHTS
from competition.models import Scoring
from competition.ranking import Ranking

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    """Team 1 asks a price that nobody pays. Teams 2 and 3 do the same as each other."""
    game = new_game(teams=3, bots=0)
    lea = new_seat(game, "Léa")
    submit_decision(lea, stamp_of(lea), {"price": 50_000, "production": 5000})
    close_rounds(game)
    return game


def test_each_rank_comes_with_its_reason(game):
    first, second, last = Ranking(game, 1).places
    assert [first.rank, second.rank, last.rank] == [1, 1, 3]
    assert first.reason == f"À égalité parfaite avec {second.team}."
    assert last.reason.startswith(f"{second.team} devance {last.team} de ")


def test_the_ipg_shown_is_the_weighted_sum_of_the_parts_shown(game):
    for place in Ranking(game, 1).places:
        parts = [score for _, score in place.parts]
        weights = (0.30, 0.20, 0.20, 0.15, 0.10, 0.05)
        assert place.ipg == pytest.approx(sum(map(float.__mul__, weights, parts)))


def test_a_team_reads_its_own_maitrise_and_no_other(game):
    reader = game.teams.get(number=2)
    places = Ranking(game, 1, reader).places
    assert [place.team for place in places if place.parts[-1][1] is not None] == [reader]


def test_a_lead_too_small_to_show_is_not_given_as_zero_points(game):
    scoring = Scoring.objects.get(round__game=game)
    scoring.standings[1][1] = 2  # The same IPG, and the second place.
    scoring.save()
    assert Ranking(game, 1).places[0].reason.startswith("En tête, d’un cheveu.")


@pytest.mark.parametrize(
    ("first", "second", "financial", "expected"),
    [
        (54.96, 54.94, 50, "de 0,1\u00a0point"),  # Shown as 55,0 and 54,9.
        (55.04, 54.96, 50, "moins d’un dixième de point"),  # Both shown as 55,0.
        (57.04, 55.06, 50, "de 1,9\u00a0point,"),  # 57,0 and 55,1.
        (55, 55, 60, "À IPG égal, la dimension financière départage."),
        (55, 55, 50, "la trésorerie nette départage."),
    ],
)
def test_a_gap_is_that_of_the_figures_shown(game, first, second, financial, expected):
    scoring = Scoring.objects.get(round__game=game)
    even = dict.fromkeys(WEIGHTS, 50)
    scoring.standings = [
        ["1", 1, first, even | {"financial": financial, "economic": 50.3}],
        ["2", 2, second, even],
        ["3", 3, 10, even],
    ]
    scoring.save()
    reason = Ranking(game, 1).places[1].reason
    assert expected in reason and "50 contre 50" not in reason
