"""Options, situations, copies, archives and co-teachers."""

import pytest
from django.urls import reverse

from arena.models import Game
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    staff_browser,
    text_of,
    url,
)
from common.refusals import RefusedError
from competition.ipg import WEIGHTS
from competition.options import ranking_options
from dashboard.teacher.examples import example_of
from pedagogy.situations.drawing import situations_of
from pedagogy.situations.options import situation_options
from pedagogy.tests.pupils import open_attempts

pytestmark = pytest.mark.django_db

CHOICES = {"title": "STMG", "teams": 2, "bots": 1, "level": 1, "period": "month", "rounds": 4}


def create(**choices):
    desk, address = staff_browser(new_teacher()), reverse("teacher:new_game")
    return desk, desk.post(address, inputs_of(desk.get(address)) | CHOICES | choices)


def test_a_game_starts_at_level_one_with_a_practice_round():
    form = staff_browser(new_teacher()).get(reverse("teacher:new_game")).context["form"]
    assert (form["level"].value(), form["practice"].value()) == (1, True)
    desk, created = create(practice="on")
    assert "Lancer les 10 minutes d’essai" in text_of(desk.get(created["Location"]))
    assert ranking_options(Game.objects.get()).ipg_weights is None


def test_options_reach_the_game_and_its_copy_and_weights_freeze():
    assert "font 101 %" in text_of(create(weight_rse=11)[1])
    desk, _ = create(weight_economic=10, weight_rse=30, mode="competition", hint_cap=0, vat="on")
    game = Game.objects.get()
    new_seat(game, "Léa")
    close_rounds(game)
    assert "RSE 30 %" in text_of(desk.get(url("teacher:results", game)))
    desk.post(url("teacher:settings", game), {"title": "STMG 2", "hint_cap": 0, "weight_rse": 100})
    desk.post(url("teacher:duplicate", game))
    copy = Game.objects.latest("pk")
    assert (copy.title, copy.mode, situation_options(copy).hint_cap, copy.vat) == (
        "STMG 2 (copie)",
        "competition",
        0,
        True,
    )
    assert ranking_options(copy).ipg_weights == WEIGHTS | {"economic": 10, "rse": 30}
    assert (copy.open_round, copy.seats.count(), copy.seed == game.seed) == (1, 0, False)


def test_every_situation_can_be_read_beforehand_and_one_skipped():
    game = new_game()
    desk, lea = staff_browser(game.teacher), new_seat(game, "Léa")
    listing = desk.get(url("teacher:situations", game)).text
    for key in situations_of(game):
        assert url("teacher:situation", game, key) in listing
        example = example_of(game, key)
        assert example.correction and "{" not in "".join((example.story, *example.hints))
        assert example.has_figures, key
    key = open_attempts(lea)[0].key
    assert "Correction" in desk.get(url("teacher:situation", game, key)).text
    desk.post(url("teacher:situation", game, key), {"skip": ""})
    assert key not in [attempt.key for attempt in open_attempts(lea)]


def test_an_archived_game_lets_nobody_in_until_it_is_restored():
    game = new_game()
    desk = staff_browser(game.teacher)
    desk.post(url("teacher:archive", game))
    assert "Parties archivées (1)" in desk.get("/teacher").text
    with pytest.raises(RefusedError):
        new_seat(game, "Léa")
    desk.post(url("teacher:archive", game), {"restore": ""})
    new_seat(game, "Léa")
    assert "Piloter le tour 1" in desk.get("/teacher").text


def test_an_invitation_serves_one_colleague_who_can_neither_delete_nor_invite():
    game, colleague = new_game(), new_teacher("M. Roy")
    owner, guest, late = map(staff_browser, (game.teacher, colleague, new_teacher("Tiers")))
    owner.post(url("teacher:invite", game))
    link = owner.get(url("teacher:settings", game)).context["invitation"]
    assert "Tour 1" in guest.post(link, follow=True).text
    assert late.post(link).status_code == 404
    assert {guest.post(url(f"teacher:{act}", game)).status_code for act in ("erase", "invite")} == {
        403
    }
    owner.post(url("teacher:dismiss", game, colleague.pk))
    assert guest.get(url("teacher:game", game)).status_code == 404
