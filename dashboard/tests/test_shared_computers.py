"""A computer that several people use in turn, whatever they have signed in to."""

import re
from dataclasses import dataclass
from datetime import timedelta
from html import unescape

import pytest
from django.core import signing
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from arena.games.identity.codes import spaced
from arena.games.identity.credentials import first_pin
from arena.models import HeldForm, Seat
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from competition.championship.tests import contest
from config.server.housekeeping import keep_house
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.tests.players import KEY

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
PASSWORD = "craie et tableau noir"


@dataclass
class Owner:
    code: str
    proof: str  # What a pause asks for.
    page: str

    def browser(self, **ticked):
        browser = Client()
        browser.post("/join", {"code": self.code})
        browser.post("/join/retour", ticked)
        return browser

    def is_in(self, browser):
        return browser.get(self.page).status_code == 200


def a_pupil():
    seat = new_seat(new_game(), "Léa")
    return Owner(seat.code, first_pin(seat.code), url("play:team", seat.game))


def a_member():
    championship = contest.new_championship(1)
    [member] = championship.captains
    return Owner(member.code, member.pin, url("championship:team", championship))


def a_manager():
    code = enrol_manager(None).code
    return Owner(code, spaced(code).lower(), f"/episodes/{KEY}")


@pytest.fixture(params=[a_pupil, a_member, a_manager])
def owner(request):
    return request.param()


def prove(browser, question, proof):
    """`question` is the page that asks who is there."""
    return browser.post(question.wsgi_request.get_full_path(), inputs_of(question) | {"pin": proof})


def test_every_kind_of_code_comes_back_by_one_page_and_one_cookie(owner, client):
    reply = client.post("/join", {"code": owner.code})
    assert reply.url == "/join/retour"  # A redirect leaves no POST in the history.
    page = client.get(reply.url)
    assert "Bon retour" in page.text and owner.code not in page.text
    arrived = client.post(reply.url, follow=True)
    assert spaced(owner.code) not in arrived.text and "Se déconnecter" in arrived.text
    assert {name for name, kept in client.cookies.items() if kept.value} == {
        "csrftoken",
        "arena_pupil",
    }
    assert owner.is_in(client)


def test_after_signing_out_nothing_sent_before_opens_anything(owner):
    browser = Client(enforce_csrf_checks=True)
    typed = inputs_of(browser.get("/join")) | {"code": owner.code}
    welcome = inputs_of(browser.post("/join", typed, follow=True))
    page = browser.post("/join/retour", welcome, follow=True)
    browser.post("/quitter", inputs_of(page))
    assert "Votre code" in text_of(browser.get("/join/retour", follow=True))
    browser.post("/join/retour", welcome)
    assert browser.post("/join", typed).url == "/join"
    browser.get("/join", {"code": owner.code})
    assert not owner.is_in(browser)


def test_a_mistyped_personal_code_is_shown_back_once_and_after_a_redirect(client):
    reply = client.post("/join", {"code": "ACDE FHJK MNP0"})
    page = client.get(reply.url)
    assert "« 0 »" in text_of(page) and inputs_of(page)["code"] == "ACDE FHJK MNP0"
    assert inputs_of(client.get(reply.url))["code"] == ""


def test_a_refused_arrival_left_in_the_history_never_opens_the_seat(later):
    game, computer = new_game(), pupil_browser(new_seat(new_game(), "Zoé"))
    refused = inputs_of(computer.post("/join", {"code": game.code})) | {"name": "Léa"}
    computer.post("/join", inputs_of(computer.post("/join", refused)) | {"who": "new"})
    later(16)
    assert "déjà pris" in text_of(computer.post("/join", refused))


def test_a_pause_of_fifteen_minutes_takes_proof_unless_the_device_is_personal(owner, later):
    computer, phone = owner.browser(), owner.browser(personal="on")
    later(14)
    assert owner.is_in(computer)
    later(14)
    assert owner.is_in(computer)
    later(16)
    question = computer.get(owner.page, follow=True)
    assert "toujours" not in question.text
    assert prove(computer, question, "x").status_code == 302
    assert owner.is_in(phone) and not owner.is_in(computer)
    assert prove(computer, question, owner.proof).url == owner.page
    assert owner.is_in(computer)


def test_a_passer_by_cannot_make_the_device_personal(owner, later):
    computer = owner.browser()
    computer.post("/join/retour", {"personal": "on"})
    later(16)
    assert not owner.is_in(computer)


def test_redraws_are_no_activity_but_typing_is(owner, later):
    left, used = owner.browser(), owner.browser()
    later(10)
    left.get(owner.page, headers=HTMX)
    used.get(owner.page, headers=HTMX | {"X-Typed": "1"})
    later(10)
    assert owner.is_in(used) and not owner.is_in(left)


def test_a_poll_keeps_a_seat_open_only_while_somebody_is_writing(later):
    seat = new_seat(new_game(), "Léa")
    left, used = pupil_browser(seat), pupil_browser(seat)
    for _ in range(2):
        later(10)
        left.get(url("play:pulse", seat.game), headers=HTMX)
        used.get(url("play:pulse", seat.game), headers=HTMX | {"X-Typed": "1"})
    assert [each.get(url("play:team", seat.game)).status_code for each in (left, used)] == [
        302,
        200,
    ]


def test_a_held_form_keeps_no_secret_and_is_deleted_after_an_hour(later):
    seat = new_seat(new_game(), "Léa")
    computer = pupil_browser(seat)
    later(16)
    computer.post(url("play:access", seat.game), {"code": seat.code, "pin": "2468"})
    assert not HeldForm.objects.exists()
    computer.post(url("play:move", seat.game, 2))
    for minutes, kept in (59, 1), (61, 0):
        HeldForm.objects.update(held_at=timezone.now() - timedelta(minutes=minutes))
        keep_house()
        assert HeldForm.objects.count() == kept


def test_being_taken_to_the_results_of_a_close_is_no_activity(later):
    seat = new_seat(new_game(), "Léa")
    computer = pupil_browser(seat)
    later(10)
    close_rounds(seat.game)
    poll = computer.get(url("play:pulse", seat.game, round=1), headers=HTMX)
    assert computer.get(poll["HX-Redirect"], follow=True).status_code == 200
    later(10)
    assert computer.get(url("play:results", seat.game)).url.startswith("/qui")


def test_a_form_sent_after_a_pause_waits_for_its_senders_pin(later):
    game = new_game(teams=1)
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    computer, decide = pupil_browser(lea), url("play:decide", game)
    form = inputs_of(computer.get(decide)) | {"price": "61,50", "action": "submit"}
    later(16)
    assert computer.post(decide, form).url == "/qui"
    assert computer.get("/qui/envoi").url == "/" and not lea.team.turns.get().submitted_at
    assert computer.post("/qui", {"seat": sam.pk, "pin": first_pin(sam.code)}).url != "/qui/envoi"
    held = computer.post("/qui", {"seat": lea.pk, "pin": first_pin(lea.code)}, follow=True)
    assert "Votre envoi attend" in text_of(held)
    reloaded = computer.get("/qui/envoi")
    [address] = re.findall(r'action="(/qui/envoi\?[^"]+)"', reloaded.text)
    computer.post(address, inputs_of(reloaded), follow=True)
    turn = lea.team.turns.get()
    assert turn.submitted_at and turn.draft["price"] == 6150
    assert not HeldForm.objects.exists()
    assert computer.post("/qui/envoi?next=//ailleurs.example").url == "/"


def test_a_pin_switches_between_teammates_only_and_resists_guessing():
    game = new_game(teams=2)
    lea, rival, zoe = (new_seat(game, name) for name in ("Léa", "Sam", "Zoé"))
    computer = pupil_browser(lea)

    def switch(seat, pin):
        return text_of(computer.post("/qui", {"seat": seat.pk, "pin": pin}, follow=True))

    assert "Qui est devant l’écran" in switch(rival, first_pin(rival.code))
    for _ in range(5):
        assert "pas le PIN de Zoé" in switch(zoe, "x")
    assert "Réessayez dans 15 minutes" in switch(zoe, first_pin(zoe.code))
    assert "Zoé Mon profil" in switch(zoe, zoe.code)


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org", "home"])
def test_saying_who_one_is_never_leads_off_the_site(elsewhere):
    seat = new_seat(new_game(), "Léa")
    proof = {"seat": seat.pk, "pin": first_pin(seat.code)}
    assert pupil_browser(seat).post(f"/qui?next={elsewhere}", proof).url == url(
        "play:home", seat.game
    )


@pytest.mark.parametrize("is_in_use", [False, True])
def test_a_new_code_to_the_last_pupils_profile_takes_their_pin(later, is_in_use):
    lea, game = new_seat(new_game(), "Léa"), new_game()
    computer = pupil_browser(lea)
    form = inputs_of(computer.get("/join", {"code": game.code})) | {"who": lea.learner_id}
    for _ in range(2):
        later(8)
        if is_in_use:
            computer.get(url("play:team", lea.game))
    refused = computer.post("/join", form)
    assert not game.seats.exists()
    question = computer.get(unescape(re.search(r'href="(/qui\?[^"]*)"', refused.text)[1]))
    assert "toujours" not in question.text
    page = computer.get(prove(computer, question, first_pin(lea.code)).url)
    computer.post("/join", inputs_of(page) | {"who": lea.learner_id})
    assert game.seats.get().learner == lea.learner


def arrive(browser, kind):
    """The page that welcomes a newcomer, and another of theirs."""
    if kind == "manager":
        form, address, other = inputs_of(browser.get("/episodes")), "/episodes", f"/episodes/{KEY}"
    else:
        place = new_game() if kind == "pupil" else contest.new_championship()
        form, address = inputs_of(browser.get("/join", {"code": place.code})), "/join"
        other = (
            url("play:team", place) if kind == "pupil" else url("championship:team", place, note=1)
        )
    return browser.post(address, form | {"name": "Léa", "team": "Lynx"}).url, other


@pytest.mark.parametrize("kind", ["pupil", "member", "manager"])
@pytest.mark.parametrize("then", ["moves on", "waits"])
def test_a_code_is_shown_on_first_arrival_only(client, kind, then, later):
    welcome, other = arrive(client, kind)
    shown = client.get(welcome).context
    code = spaced(shown["code"])
    assert code and code in client.get(welcome).text  # A reload loses nothing.
    if then == "moves on":
        client.get(other)
    else:
        for _ in range(2):
            later(8)
            client.get(welcome)
    page = client.get(welcome)
    assert page.status_code == 200 and code not in page.text and 'id="pin"' not in page.text


def test_a_new_pin_takes_the_code():
    seat = new_seat(new_game(), "Léa")
    computer, page = pupil_browser(seat), url("play:access", seat.game)
    for code, has_changed in ("", False), ("ACDE FHJK MNPR", False), (spaced(seat.code), True):
        assert computer.post(page, {"code": code, "pin": "0 0 0 7"}).status_code == 302
        assert Seat.objects.get().has_pin("0007") == (has_changed or first_pin(seat.code) == "0007")


@pytest.mark.parametrize(("ticked", "stays"), [({"personal": "on"}, True), ({}, False)])
def test_a_manager_stays_beside_a_pupil_on_a_personal_device_only(ticked, stays):
    manager, pupil = a_manager(), a_pupil()
    browser = manager.browser(**ticked)
    browser.post("/join", {"code": pupil.code})
    assert (pupil.is_in(browser), manager.is_in(browser)) == (True, stays)
    browser.post("/quitter")
    assert not pupil.is_in(browser) and not manager.is_in(browser)


def test_the_cookies_of_the_first_release_still_open_a_seat_and_a_space(client):
    seat, manager = new_seat(new_game(), "Léa"), a_manager()
    released = [seat.pk, seat.key_version, seat.game.slug, True, 0]
    client.cookies["arena_pupil"] = signing.dumps(released, salt="arena_pupil")
    client.cookies["arena_manager"] = manager.code
    assert spaced(manager.code) in client.get("/episodes", follow=True).text
    assert manager.is_in(client) and client.get(url("play:team", seat.game)).status_code == 200
    client.post("/quitter")
    assert not manager.is_in(client)


def test_signing_out_of_the_device_ends_a_teachers_session_too():
    browser = staff_browser(new_teacher())
    browser.post("/quitter")
    assert browser.get("/teacher").url.startswith(reverse("account_login"))


def test_a_teachers_session_outlasts_a_lesson_and_no_more_unless_remembered(later):
    teacher = new_teacher()
    teacher.set_password(PASSWORD)
    teacher.save()
    game, classroom, home = new_game(teacher), Client(), Client()
    live, sign_in = url("teacher:game", game), {"login": teacher.email, "password": PASSWORD}
    classroom.post(reverse("account_login"), sign_in)
    home.post(reverse("account_login"), sign_in | {"remember": "on"})
    later(55)
    assert classroom.get(live, headers=HTMX).status_code == 200
    later(10)
    assert home.get(live).status_code == 200
    asked = classroom.post(url("teacher:lock", game), {"lock": ""})
    game.refresh_from_db()
    assert not game.is_locked and asked.url.startswith(reverse("account_login"))
    held = classroom.post(asked.url, sign_in, follow=True)
    classroom.post(url("teacher:lock", game), inputs_of(held))
    game.refresh_from_db()
    assert game.is_locked
