import re

import pytest
from django.test import Client
from django.urls import reverse

from arena.games.teaching import duplicate_game, set_options
from arena.tests.classroom import inputs_of, new_game, new_seat, new_teacher, pupil_browser, url
from arena.web.sign_in.identity import LANGUAGE_COOKIE
from common.jobs.models import Job

pytestmark = pytest.mark.django_db

ENGLISH = {"Accept-Language": "en-US,en;q=0.9"}


def language_of(page):
    drawn = re.search(r'<html lang="(\w+)"', page.text)[1]
    assert page["Content-Language"] == drawn
    return drawn


def switch(browser, code, page="http://testserver/join"):
    return browser.get(f"/langue/{code}", headers={"Referer": page})


def come_back(browser, seat, **more):
    return browser.post("/join", {"code": seat.code, **more}, follow=True)


@pytest.mark.parametrize(
    ("header", "code"),
    [("", "fr"), ("en-US", "en"), ("de,en;q=0.5,fr;q=0.4", "en"), ("de", "fr"), ("?;;", "fr")],
)
def test_the_browser_decides_at_first(client, header, code):
    page = client.get("/join", headers={"Accept-Language": header})
    assert language_of(page) == code
    assert "Accept-Language" in page["Vary"]


def test_the_switch_keeps_the_page_and_overrules_the_browser(client):
    assert 'href="/langue/fr"' in client.get("/outils", headers=ENGLISH).text
    page = "http://testserver/notions?q=bfr"
    assert switch(client, "fr", page)["Location"] == page
    assert language_of(client.get("/join", headers=ENGLISH)) == "fr"
    assert client.get("/langue/en?page=https://elsewhere.example/")["Location"] == "/"
    assert client.get("/langue/xx").status_code == 404


def test_on_the_answer_to_a_form_the_switch_leads_to_the_form(client):
    answer = client.post("/join", {"code": "?"}, headers={"Referer": "http://testserver/join"})
    address = re.search(r'href="(/langue/en[^"]*)"', answer.text)[1]
    assert client.get(address)["Location"] == "http://testserver/join"


def test_a_pupil_finds_their_language_again_and_leaves_it_to_nobody():
    game = new_game()
    lea, tom, computer = new_seat(game, "Léa"), new_seat(game, "Tom"), Client()
    come_back(computer, lea)
    switch(computer, "en")
    assert computer.cookies[LANGUAGE_COOKIE]["max-age"] == ""
    assert language_of(come_back(computer, tom)) == "fr"
    assert language_of(come_back(Client(), lea)) == "en"
    assert language_of(come_back(computer, lea)) == "en"
    computer.post(reverse("leave"))
    assert language_of(computer.get("/join")) == "fr"


def test_a_choice_made_on_the_way_in_is_kept(client):
    lea = new_seat(new_game(), "Léa")
    switch(client, "en")
    assert language_of(come_back(client, lea)) == "en"
    assert language_of(come_back(Client(), lea)) == "en"


def test_a_link_from_another_site_changes_no_profile():
    lea = new_seat(new_game(), "Léa")
    switch(pupil_browser(lea), "en", "https://elsewhere.example/")
    assert language_of(come_back(Client(), lea)) == "fr"


def test_an_account_keeps_its_language_and_gets_its_mail_in_it(settings, mailoutbox):
    teacher = new_teacher()
    teacher.set_password("une phrase assez longue")
    teacher.save()

    def sign_in(browser, **more):
        sent = {"login": teacher.email, "password": "une phrase assez longue"}
        return browser.post("/accounts/login/", sent, follow=True, **more)

    assert language_of(sign_in(Client(), headers=ENGLISH)) == "en"
    teacher.refresh_from_db()
    assert teacher.language == "en"
    browser = Client()
    assert language_of(sign_in(browser)) == "fr"
    switch(browser, "en")
    assert language_of(sign_in(Client())) == "en"

    settings.EMAIL_HOST = "localhost"
    Client().post(reverse("account_reset_password"), {"email": teacher.email})
    assert mailoutbox[0].subject.startswith("Business Arena: ")


def test_a_teacher_fixes_the_language_of_a_game():
    game = new_game()
    lea = pupil_browser(new_seat(game, "Léa"))
    switch(lea, "fr")
    set_options(game.pk, language="en")
    page = lea.get(url("play:decide", game))
    assert language_of(page) == "en" and "/langue/" not in page.text
    assert language_of(Client().get("/join", {"code": game.code})) == "en"
    assert language_of(lea.get("/outils")) == "fr"
    game.refresh_from_db()
    assert duplicate_game(game, game.teacher).language == "en"


def test_a_form_is_read_in_the_language_that_it_was_drawn_in():
    game = new_game()
    lea = pupil_browser(seat := new_seat(game, "Léa"))
    address = url("play:decide", game)
    french = inputs_of(lea.get(address))
    switch(lea, "en")
    english = inputs_of(lea.get(address))

    refused = lea.post(address, french | {"production": "1,125"})
    assert language_of(refused) == "fr" and seat.team.turns.get().draft is None

    switch(lea, "fr")
    lea.post(address, english | {"production": "1,125", "price": "€59.90"})
    draft = seat.team.turns.get().draft
    assert (draft["production"], draft["price"]) == (1125, 5990)


def test_teammates_each_get_a_file_in_their_language():
    game = new_game(teams=1)
    lea, tom = (pupil_browser(new_seat(game, name)) for name in ("Léa", "Tom"))
    lea.get(url("play:workbook", game))
    tom.get(url("play:workbook", game), headers=ENGLISH)
    assert sorted(Job.objects.values_list("language", flat=True)) == ["en", "fr"]
