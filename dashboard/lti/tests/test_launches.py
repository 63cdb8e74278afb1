import re
import time

import jwt
import pytest
from django.test import Client

from arena.models import Seat
from arena.tests.classroom import text_of
from dashboard.lti.tests.moodle import FRAMED, LTI, OURS


def ticket_in(page):
    return {"ticket": re.search(r'name="ticket"\s+value="([^"]+)"', page.text)[1]}


def assert_refused(page, words):
    assert page.status_code == 403
    assert words in text_of(page)
    assert not Seat.objects.exists()


def test_a_launch_that_is_forged_stale_or_meant_for_another_is_refused(moodle, link):
    now = int(time.time())
    for changes, words in [
        ({"signer": "forger"}, "pas signée"),
        ({"iss": "https://other.example"}, "pas signée"),
        ({"aud": "another-tool"}, "pas signée"),
        ({"aud": ["arena", "another-tool"]}, "pas signée"),
        ({"nonce": "another"}, "pas signée"),
        ({"exp": None}, "pas signée"),
        ({"sub": "\0"}, "pas signée"),
        ({LTI + "version": "1.1"}, "pas signée"),
        ({LTI + "context": "text"}, "aucune partie"),
        ({"exp": now - 600}, "expiré"),
        ({"iat": now + 600, "exp": now + 660}, "horloges"),
        ({LTI + "deployment_id": "9"}, "« 9 »"),
        ({LTI + "context": {"id": "a copy of the course"}}, "aucune partie"),
        ({LTI + "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Mentor"]}, "Seuls"),
    ]:
        assert_refused(moodle.launch("s", "Léa Martin", link=link, **changes), words)
    assert_refused(moodle.launch("s", "", link=link), "ne transmet pas le nom")


def test_a_token_with_no_signature_or_a_shared_secret_is_refused(moodle, link, client):
    form = moodle.signed(client, "s", "Léa Martin", link=link)
    claims = jwt.decode(form["id_token"], options={"verify_signature": False})
    forged = [
        jwt.encode(claims, *way, {"kid": "first"}) for way in ((None, "none"), ("x" * 32, "HS256"))
    ]
    for token in (*forged, "", "a.b.c"):
        assert_refused(client.post("/lti/launch", form | {"id_token": token}), "pas signée")
    assert_refused(client.post("/lti/launch", form | {"state": "x"}), "pas signée")


@pytest.mark.parametrize("seconds", [-100, 90])
def test_clocks_may_differ(moodle, link, game, seconds):
    then = int(time.time()) + seconds
    moodle.launch("s", "Léa Martin", link=link, iat=then, exp=then + 60)
    assert game.seats.count() == 1


def test_a_launch_opens_once_and_only_in_the_browser_that_began_it(moodle, link, client, later):
    form = moodle.signed(client, "s", "Léa Martin", link=link)
    assert_refused(Client().post("/lti/launch", form), "autre navigateur")
    assert client.post("/lti/launch", form).status_code == 302
    assert_refused(client.post("/lti/launch", form), "déjà servi")
    assert_refused(Client().post("/lti/launch", form, headers=FRAMED), "déjà servi")
    form = moodle.signed(client, "s", "Léa Martin", link=link, exp=time.time() + 3600)
    later(11)
    assert_refused(client.post("/lti/launch", form), "expiré")


def test_an_unknown_platform_is_refused_and_cannot_frame_the_refusal(platform, client):
    page = client.get("/lti/login", {"iss": "https://other.example", "login_hint": "s"})
    assert_refused(page, "pas enregistrée")
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_a_frame_gets_a_button_that_opens_one_window(moodle, link, game):
    form = moodle.signed(Client(), "s", "Léa Martin", link=link)
    door = Client().post("/lti/launch", form, headers=FRAMED)
    assert f"frame-ancestors {moodle.url}" in door["Content-Security-Policy"].split("; ")
    assert "X-Frame-Options" not in door
    assert not door.cookies
    from_elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert_refused(Client().post("/lti/ouvrir", ticket_in(door), headers=from_elsewhere), "autre")

    page = Client().post("/lti/ouvrir", ticket_in(door), headers=OURS, follow=True)
    assert page.status_code == 200
    assert game.slug in page.request["PATH_INFO"]
    assert page["X-Frame-Options"] == "DENY"
    again = Client().post("/lti/ouvrir", ticket_in(door), headers=OURS, follow=True)
    assert again.status_code == 403


def test_the_platforms_keys_are_kept_and_read_again_when_it_changes_them(moodle, link, later):
    for subject in "ab":
        assert moodle.launch(subject, f"Léa {subject}", link=link).status_code == 200
    moodle.key_id = "forger"
    assert moodle.launch("c", "Sam", link=link).status_code == 403
    assert len(moodle.asked("/keys")) == 1
    later(1)
    assert moodle.launch("c", "Sam", link=link).status_code == 200


def test_a_registration_without_a_deployment_takes_the_first_one_only(moodle, platform, link):
    platform.deployment_id = ""
    platform.save()
    assert moodle.launch("s", "Léa", link=link).status_code == 200
    assert moodle.launch("s", "Léa", link=link, **{LTI + "deployment_id": "2"}).status_code == 403


def test_junk_gets_a_refusal_and_no_error_page(moodle, link, client):
    launch = moodle.signed(client, "s", "Léa Martin", link=link)
    for junk in ("<img src=x>🎲:a:b", "a\0b", "x" * 100_000):
        for address, form in [
            ("/lti/login", {"iss": junk}),
            ("/lti/login", {"iss": moodle.url, "client_id": junk}),
            ("/lti/login", {"iss": moodle.url, "login_hint": junk + "x" * 6000}),
            ("/lti/launch", launch | {"state": junk}),
            ("/lti/launch", launch | {"id_token": junk}),
            ("/lti/choisir", {"picker": junk}),
            ("/lti/ouvrir", {"ticket": junk}),
        ]:
            assert client.post(address, form, headers=OURS).status_code == 403
    page = moodle.launch("s", "Léa", link=link, **{LTI + "deployment_id": "<img src=x>"})
    assert "&lt;img src=x&gt;" in page.text
