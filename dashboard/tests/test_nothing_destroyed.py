"""What somebody prepared outlives an action that was about something else."""

from datetime import timedelta

import pytest
from django.shortcuts import resolve_url
from django.utils import timezone

from arena.games.offers import offers_to
from arena.games.rounds.deadlines import plan_deadlines
from arena.games.rounds.event_cards import deck_of, play_card
from arena.games.seats.lineups import assign_teams, planned_teams
from arena.games.seats.teams import add_team, remove_empty_teams
from arena.games.teaching import archive_game, set_class
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from arena.tests.classroom import new_game, new_seat, new_teacher, staff_browser, text_of, url
from common.refusals import RefusedError
from dashboard.editor import library
from licensing.roles import Role
from licensing.staff import remove_member
from licensing.tests.school import (
    ADMIN_EMAIL,
    PASSWORD,
    general_admin,
    new_member,
    new_school,
    signed_in,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    """Léa is in team 1, Sam is expected in team 2, and teams 3 and 4 are for nobody."""
    game = new_game(teams=4)
    school_class = game.teacher.classes.create(name="CG 1")
    lea, sam = (
        school_class.entries.create(position=n, name=name) for n, name in enumerate(("Léa", "Sam"))
    )
    set_class(game.pk, school_class)
    assign_teams(game.pk, {f"liste-{lea.pk}": 1, f"liste-{sam.pk}": 2})
    new_seat(game, "Léa")
    game.refresh_from_db()
    return game


@pytest.fixture
def desk(game):
    return staff_browser(game.teacher)


def numbers(game):
    return [team.number for team in game.teams.filter(temperament="")]


def test_a_team_planned_for_a_latecomer_is_not_empty(game, desk):
    screen = desk.get(url("teacher:game", game))
    assert "Attend Sam" in text_of(screen)
    assert text_of(screen).count("Personne pour l’instant") == 2
    for _ in range(2):
        desk.post(url("teacher:resize", game))
    assert numbers(game) == [1, 2]
    assert new_seat(game, "Sam").team.number == 2


def test_the_absent_pupils_team_goes_only_once_they_are_named(game, desk):
    remove_empty_teams(game.pk)
    assert "Retirer Bételgeuse (Sam)" in desk.get(url("teacher:game", game)).text
    desk.post(url("teacher:resize", game), {"given_up": "1 2 x"})
    assert numbers(game) == [1]


def test_a_removed_teams_card_does_not_strike_the_next_one_added(game):
    key = next(key for key, event in deck_of(game).items() if event.scope == "company")
    for company in "13":
        play_card(game.pk, 1, key, company)
    remove_empty_teams(game.pk)
    assert add_team(game.pk).key == "3"
    assert game.rounds.get().cards == [[key, "1"]]


def count_down(desk, game, minutes):
    desk.post(url("teacher:countdown", game, 1), {"minutes": minutes})
    game.refresh_from_db()
    return game.deadline


def test_stopping_a_countdown_brings_the_homework_date_back(game, desk):
    homework = timezone.now() + timedelta(days=7)
    plan_deadlines(game.pk, {1: homework}, "Europe/Paris")
    assert "Arrêter le minuteur" not in desk.get(url("teacher:game", game)).text
    assert count_down(desk, game, 5) < timezone.now() + timedelta(minutes=6)
    assert "revenir à l’échéance du" in desk.get(url("teacher:game", game)).text
    assert [count_down(desk, game, 0) for _ in range(2)] == [homework, homework]


def test_planning_later_rounds_leaves_a_countdown_running(game, desk):
    soon, later = count_down(desk, game, 5), timezone.now() + timedelta(days=7)
    plan_deadlines(game.pk, {2: later}, "Europe/Paris")
    assert Game.objects.get().deadline == soon
    plan_deadlines(game.pk, {1: later}, "Europe/Paris")
    assert Game.objects.get().deadline == later


def test_an_archived_game_takes_no_deadline(game, desk):
    plan_deadlines(game.pk, {1: timezone.now() + timedelta(days=1)}, "Europe/Paris")
    archive_game(game.pk, is_archived=True)
    assert "Reprendre les échéances" not in desk.get(url("teacher:game", game)).text
    assert count_down(desk, game, 5) is None
    assert "Désarchivez-la dans les réglages" in text_of(desk.get(url("teacher:game", game)))
    for screen in ("teacher:game", "teacher:projector"):
        assert 'name="minutes"' not in desk.get(url(screen, game)).text
    with pytest.raises(RefusedError, match="archivée"):
        plan_deadlines(game.pk, {1: timezone.now() + timedelta(days=1)}, "Europe/Paris")


def test_leaving_a_class_list_first_names_what_hangs_on_it(game, desk):
    options = {"title": "BTS", "school_class": ""}
    assert "perd les équipes prévues" in text_of(desk.post(url("teacher:settings", game), options))
    assert len(planned_teams(game)) == 2
    desk.post(url("teacher:settings", game), options | {"consent": "on"})
    assert Game.objects.get().school_class is None


def test_a_leaver_keeps_their_scenarios_and_the_school_keeps_the_shared_ones():
    school = new_school()
    admin, leaver = new_member(school, Role.BOTH), new_member(school)
    private, shared = (library.copy(offers_to(None)["nova"], leaver) for _ in range(2))
    library.share(shared, is_shared=True)
    assert (
        "Ses scénarios lui restent" in staff_browser(admin).get(f"/org/personnel/{leaver.pk}").text
    )
    remove_member(leaver, admin, admin)
    leaver.refresh_from_db()
    kept = library.visible_to(leaver)
    assert sorted(each.title for each in kept) == sorted([private.title, shared.title])
    assert [each.parameters for each in kept] == [shared.parameters] * 2
    assert list(library.visible_to(admin)) == [shared]


def test_a_general_admin_is_warned_before_a_new_address_closes_the_console(settings):
    general_admin(settings)
    admin, page = signed_in(ADMIN_EMAIL), "/accounts/details/"
    admin.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert admin.post(page, {"name": "Chef", "email": ADMIN_EMAIL}).status_code == 302
    moved = {"name": "Chef", "email": "chef@rectorat.example"}
    assert "Vous le perdrez" in text_of(admin.post(page, moved))
    assert admin.get("/admin").status_code == 200
    admin.post(page, moved | {"consent": "on"})
    assert admin.get("/admin").status_code == 403


@pytest.mark.parametrize(
    ("page", "field"),
    [("/teacher/nouvelle-partie", "title"), ("/solo", "name"), ("championship:create", "title")],
)
def test_changing_the_scenario_keeps_what_was_typed(page, field):
    teacher = new_teacher()
    other = library.copy(offers_to(None)["nova"], teacher).offer_key
    other = "hotel" if page == "/solo" else other
    typed = {"scenario": "nova", "switch": other, field: "Seconde 4", "level": "3"}
    form = staff_browser(teacher).post(resolve_url(page), typed).context["form"]
    assert [form[name].value() for name in ("scenario", field, "level")] == [
        other,
        "Seconde 4",
        "3",
    ]
    assert not form.errors and not Game.objects.exists()


@pytest.mark.skipif("minuit" not in enabled_scenarios(), reason="Minuit is disabled")
def test_a_choice_that_another_scenario_did_not_offer_gets_its_default():
    desk = staff_browser(new_teacher())
    for left, expected in (("minuit", [1, True]), ("hotel", ["3", False])):
        typed = {"scenario": left, "switch": "nova", "level": "3"}
        form = desk.post("/teacher/nouvelle-partie", typed).context["form"]
        assert [form["level"].value(), form["practice"].value()] == expected
