import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena.games.identity.credentials import reissue_code
from arena.models import Game, Learner
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    text_of,
    url,
)
from competition.ranking import Ranking
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db

ACCOUNT = {"email": "lea@eleve.example", "password1": "craie et tableau noir"}
SIGN_IN = {"login": ACCOUNT["email"], "password": ACCOUNT["password1"]}


def seat_in(title, learner=None, name="Léa"):
    return new_seat(new_game(title=title, teams=1), name, learner)


def profile(browser):
    return text_of(browser.get("/profile", follow=True))


def attach(seat, code):
    browser = pupil_browser(seat)
    browser.post(reverse("profile_signup"), ACCOUNT | {"name": "Léa"})
    return browser, browser.post(reverse("profile_account"), {"code": code}, follow=True)


def test_a_profile_follows_a_guest_from_game_to_game():
    first = seat_in("Automne")
    answer_well(first)
    close_rounds(first.game)
    browser = pupil_browser(seat_in("Printemps", first.learner))
    page = browser.get("/profile")
    assert "Charges fixes 100 sur 100" in text_of(page)
    assert "(BFR) pas encore rencontrée" in text_of(page)
    assert len(page.context["axes"]) == 7
    newest, oldest = page.context["history"]
    own = Ranking(first.game, 1, first.team).own
    assert (newest.standing, oldest.standing.rank, oldest.standing.ipg) == (None, own.rank, own.ipg)

    def queries():
        with CaptureQueriesContext(connection) as made:
            browser.get("/profile")
        return len(made)

    before = queries()
    close_rounds(seat_in("Été", first.learner).game)
    assert queries() == before


@pytest.mark.parametrize(
    "option", [{"in_practice": True}, {"teacher_options": {"ranking_shown": "at_the_end"}}]
)
def test_a_rank_that_does_not_count_or_is_held_back_is_not_shown(option):
    seat = seat_in("Automne")
    close_rounds(seat.game)
    Game.objects.update(**option)
    (played,) = pupil_browser(seat).get("/profile").context["history"]
    assert played.standing is None


def test_a_code_from_the_teacher_opens_one_seat_only():
    private = seat_in("Chez moi", name="Pseudonyme")
    answer_well(private)
    close_rounds(private.game)
    seat = seat_in("En classe", private.learner)
    code = reissue_code(seat.game_id, seat.pk)
    seat.refresh_from_db()
    page = profile(pupil_browser(seat))
    assert "En classe" in page
    assert not any(secret in page for secret in ("Chez moi", "Pseudonyme", "100 sur 100"))
    attach(seat, code)
    assert Learner.objects.get().user is None


def test_after_a_pause_a_shared_computer_asks_who_is_there(later):
    browser = pupil_browser(seat_in("Automne"))
    later(16)
    assert browser.get("/profile").url.startswith(reverse("who"))
    assert "Dans votre entreprise" not in text_of(browser.get("/notions/frng"))


def test_an_account_gives_the_profile_back_and_leaves_no_session_behind():
    seat = seat_in("Automne")
    attach(seat, seat.code.lower())
    elsewhere = Client()
    assert "Automne" not in profile(elsewhere)
    elsewhere.post(reverse("profile_login"), SIGN_IN, follow=True)
    assert "Automne" in profile(elsewhere)
    assert elsewhere.get(url("play:decide", seat.game)).status_code == 200
    elsewhere.post(reverse("leave"))
    assert "Automne" not in profile(elsewhere)


def account_that_keeps_its_session():
    """After a teacher's code, only the session opens the whole profile."""
    seat = seat_in("Automne")
    attach(seat, seat.code)
    reissue_code(seat.game_id, seat.pk)
    browser = Client()
    browser.post(reverse("profile_login"), SIGN_IN, follow=True)
    assert "Automne" in profile(browser)
    return browser


@pytest.mark.parametrize("way_out", ["leave", "account_logout", "pause", "next pupil"])
def test_the_next_person_gets_nothing_of_an_account(way_out, later):
    browser = account_that_keeps_its_session()
    if way_out == "pause":
        later(16)
    elif way_out == "next pupil":
        browser.post("/join", {"code": seat_in("Hiver", name="Sam").code})
    else:
        browser.post(reverse(way_out))
    assert browser.get(reverse("profile_account")).url.startswith(reverse("account_login"))
    assert "Automne" not in profile(browser)


def test_a_pupil_who_says_the_device_is_theirs_is_never_asked_again(later):
    seat = seat_in("Automne")
    attach(seat, seat.code)
    phone = Client()
    phone.post(reverse("profile_login"), SIGN_IN | {"remember": "on"}, follow=True)
    later(600)
    assert phone.get(url("play:decide", seat.game)).status_code == 200


def test_the_last_pupils_code_is_never_filled_in():
    game, computer = new_game(), Client()
    form = inputs_of(computer.post("/join", {"code": game.code})) | {"name": "Sam"}
    computer.post("/join", form, follow=True)
    page = computer.post(reverse("profile_signup"), ACCOUNT | {"name": "Léa"}, follow=True)
    assert inputs_of(page)["code"] == ""
    computer.post(reverse("profile_account"), inputs_of(page))
    assert Learner.objects.get().user is None


def test_a_passer_by_cannot_attach_an_open_profile():
    _, response = attach(seat_in("Automne"), "ACDE FHJK MNPR")
    assert "pas un code personnel de Léa" in text_of(response)
    assert Learner.objects.get().user is None


def test_an_account_opens_everything_even_after_a_new_code():
    seat = seat_in("Automne")
    attach(seat, seat.code)
    reissue_code(seat.game_id, seat.pk)
    browser = Client()
    page = browser.post(reverse("profile_login"), SIGN_IN, follow=True)
    assert "rattaché à un compte" in text_of(page)
    assert browser.post(url("profile_resume", seat.game), follow=True).context["seat"] == seat


def test_a_second_guest_profile_joins_the_accounts_unless_they_played_each_other():
    first, second = seat_in("Automne"), seat_in("Printemps")
    twin, user = new_seat(first.game, "Léa bis"), new_teacher()

    def attach_to_user(seat):
        browser = pupil_browser(seat)
        browser.force_login(user)
        return text_of(browser.post(reverse("profile_account"), {"code": seat.code}, follow=True))

    attach_to_user(first)
    assert "Automne" in attach_to_user(second)
    assert "même partie" in attach_to_user(twin)
    assert (user.learner.seats.count(), Learner.objects.count()) == (2, 2)
