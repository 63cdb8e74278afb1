import pytest

from arena.engine.accounting.statements import FIGURES
from arena.games.identity import codes
from arena.games.rounds.postings import accounts_by_round
from arena.games.rounds.undoing import erase_game
from arena.games.seats.teams import add_team, remove_empty_teams, rename_team
from arena.models import Game, Learner, Posting, ScenarioSnapshot
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, url
from common.refusals import RefusedError

pytestmark = pytest.mark.django_db


def test_every_company_opens_with_the_same_balanced_books():
    game = new_game(teams=2, bots=1)
    books = [accounts_by_round(team)[0] for team in game.teams.all()]
    assert len(books) == 3 and books[0] == books[1] == books[2]
    assets, liabilities = (
        FIGURES[key].amount(books[0]) for key in ("total_assets", "total_liabilities")
    )
    assert assets == liabilities > 0


def test_games_share_their_frozen_scenario_but_not_their_seed():
    first, second = new_game(), new_game()
    assert ScenarioSnapshot.objects.count() == 1
    assert first.seed != second.seed and len(first.secret_seed) * 4 == 128


def test_a_code_has_no_look_alike_character():
    assert not set(codes.ALPHABET) & set("0OQ1IL2Z5S6G8BUV")
    assert set(new_game().code) <= set(codes.ALPHABET)


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ({"teams": 0}, "1 à 12 équipes"),
        ({"teams": 13}, "1 à 12 équipes"),
        ({"teams": 1, "bots": 0}, "au moins deux entreprises"),
        ({"rounds": 3}, "4 à 12 tours"),
        ({"rounds": 13}, "4 à 12 tours"),
        ({"level": 7}, "niveau"),
        ({"scenario": "absent"}, "scénario"),
    ],
)
def test_an_impossible_game_is_refused_with_its_cause(design, cause):
    with pytest.raises(RefusedError, match=cause):
        new_game(**design)
    assert not Game.objects.exists()


def test_teams_are_fitted_to_the_class_until_round_one_closes():
    game = new_game(teams=4, bots=1)
    new_seat(game, "Léa")
    remove_empty_teams(game.pk)
    add_team(game.pk)
    close_rounds(game)
    assert len(game.rounds.get(number=1).public) == 3
    with pytest.raises(RefusedError, match="premier tour"):
        add_team(game.pk)


def test_an_added_team_does_not_take_a_name_that_the_teacher_gave_to_another():
    game = new_game(teams=2, bots=1)
    rename_team(game.pk, 1, "capella")
    assert add_team(game.pk).name == "Deneb"


def test_erasing_a_game_keeps_only_learners_who_play_another():
    game, other = new_game(), new_game()
    lea = new_seat(game, "Léa").learner
    new_seat(other, "Léa", lea)
    new_seat(game, "Sam")
    close_rounds(game)
    erase_game(game.pk)
    assert list(Learner.objects.all()) == [lea]
    assert not Posting.objects.exclude(team__game=other).exists()


def test_a_disabled_scenario_is_hidden_and_keeps_its_data(settings):
    game = new_game()
    lea = pupil_browser(new_seat(game, "Léa"))
    settings.ARENA_DISABLED_SCENARIOS = ["nova"]
    assert lea.get(url("play:decide", game)).status_code == 404
    assert "aucune partie" in lea.get(f"/join?code={game.code}").text
    settings.ARENA_DISABLED_SCENARIOS = []
    assert lea.get(url("play:decide", game)).status_code == 200


def test_a_game_keeps_its_world_and_can_lend_it_without_its_seed():
    first, reference = new_game(world="new"), new_game(world="reference")
    second = new_game(world=first.drawn_world)
    second.refresh_from_db()
    assert second.rules.economy == first.rules.economy != reference.rules.economy
    assert second.seed != first.seed
    assert second.snapshot_id == reference.snapshot_id
    assert reference.rules.economy.products["speaker"].materials == 2200
    assert new_game(scenario="minuit", world="new").drawn_world is None
