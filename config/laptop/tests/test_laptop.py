import os
import time
from unittest.mock import patch

import pytest
from django.core.management import CommandError
from django.test import Client
from django.urls import reverse

from arena.tests.classroom import new_game, new_teacher, staff_browser, text_of, url
from common import classroom
from common.refusals import RefusedError
from config import upgrades
from config.laptop.owner import first_page
from licensing.models import User

pytestmark = pytest.mark.django_db

WIFI, PHONE = "192.168.4.2", "192.168.4.77"
COMPUTER, PULSE, BACKUP = (f"/ordinateur{each}" for each in ("", "/etat", "/sauvegarde"))


def owners():
    return list(User.objects.filter(owns_installation=True))


@pytest.fixture
def networks(monkeypatch):
    """A server on port 8000 of a computer that has these addresses. Nothing listens."""
    addresses = [WIFI]
    for module in ("config.server.network", "config.laptop.web.views"):
        monkeypatch.setattr(f"{module}.lan_addresses", lambda: addresses)
    monkeypatch.setattr("config.server.network.is_free", lambda host, port: True)
    classroom.share(8000, can_move=True)
    yield addresses
    classroom.follow(classroom.Door())


@pytest.fixture
def owner():
    return new_teacher(owns_installation=True)


def test_the_first_to_follow_the_link_owns_the_installation_for_good():
    first, second = new_teacher(), new_teacher("M. Roy")
    assert Client().post(first_page()).status_code == 200 and owners() == []
    assert staff_browser(first).post(first_page()).url == reverse("teacher:new_game")
    staff_browser(second).post(first_page())
    assert owners() == [first]
    assert Client().get(first_page()).url == reverse("teacher:games")


def test_the_link_works_neither_guessed_nor_from_elsewhere_nor_on_a_hosted_service(settings):
    browser = staff_browser(new_teacher())
    replies = [
        browser.post("/bienvenue/" + "0" * 32),
        browser.post(first_page(), REMOTE_ADDR=PHONE),
    ]
    settings.ARENA_PUBLIC_URL = "http://testserver"
    replies.append(browser.post(first_page()))
    assert [each.status_code for each in replies] == [404] * 3 and owners() == []


def test_even_the_owner_gets_no_backup_from_another_device_or_without_their_password(owner):
    owner.set_password("craie et tableau noir")
    owner.save()
    browser = staff_browser(owner)
    assert browser.post(BACKUP, REMOTE_ADDR=PHONE).status_code == 403
    assert browser.post(BACKUP).url.startswith("/accounts/reauthenticate/")


def test_a_game_gives_the_classrooms_address_only_while_the_door_is_open(owner, networks):
    browser, live = staff_browser(owner), url("teacher:game", new_game(owner))
    assert "Faire entrer la classe" in text_of(browser.get(live, HTTP_HOST="127.0.0.1"))
    browser.post(COMPUTER, {"address": WIFI})
    page = text_of(browser.get(live, HTTP_HOST="127.0.0.1"))
    assert f"{WIFI}:8000/join" in page and "Faire entrer la classe" not in page
    browser.post(COMPUTER)
    assert WIFI not in text_of(browser.get(live))


@pytest.mark.parametrize("name", ["teacher:games", "teacher:projector", "teacher:cards"])
def test_the_owner_is_told_while_no_pupil_can_get_in(owner, networks, name):
    browser, game = staff_browser(owner), new_game(owner)
    page = reverse(name) if name == "teacher:games" else url(name, game)
    assert "data-shut-out" in browser.get(page, follow=True).text
    browser.post(COMPUTER, {"address": WIFI})
    assert "data-shut-out" not in browser.get(page, follow=True).text
    networks[:] = ["10.0.0.5"]
    assert "data-shut-out" in browser.get(page, follow=True).text


def test_a_teacher_who_strayed_from_the_welcome_page_is_led_back_to_it(networks):
    teacher = new_teacher()
    browser, live = staff_browser(teacher), url("teacher:game", new_game(teacher))
    assert first_page() not in browser.get(live).text
    browser.get(first_page())
    assert first_page() in browser.get(live).text
    assert browser.post(first_page()).url == COMPUTER


def test_the_page_notices_a_visitor_and_a_change_of_network(owner, networks):
    browser = staff_browser(owner)
    page = browser.post(COMPUTER, {"address": WIFI}, follow=True)
    asked = {"version": page.context["state"]}
    assert "got-through" not in page.text and "HX-Trigger" not in browser.get(PULSE, asked)
    classroom.door().note_visit()
    assert "HX-Trigger" in browser.get(PULSE, asked)
    assert "got-through" in browser.post(COMPUTER, {"address": WIFI}, follow=True).text

    networks[:] = ["10.0.0.5"]
    assert "ne fonctionne plus" in browser.get(COMPUTER).text
    assert "got-through" not in browser.post(COMPUTER, {"address": "10.0.0.5"}, follow=True).text


def test_the_door_opens_only_on_this_computers_own_addresses(owner, networks):
    page = staff_browser(owner).post(COMPUTER, {"address": "0.0.0.0"}, follow=True)
    assert "choisissez à nouveau" in page.text and classroom.door().url == ""


def test_nothing_is_migrated_unless_its_backup_worked_or_was_waived(settings):
    with patch("config.backups.back_up", side_effect=RefusedError("Le disque est plein.")):
        upgrades.back_up_before_migrating(plan=[])
        with pytest.raises(CommandError, match="Le disque est plein"):
            upgrades.back_up_before_migrating(plan=["a migration"])
        settings.ARENA_UPGRADE_WITHOUT_BACKUP = True
        upgrades.back_up_before_migrating(plan=["a migration"])


def test_an_upgrades_backup_is_kept_thirty_days(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for name, days in ("before-upgrade-a", 29), ("before-upgrade-b", 31), ("before-restore-c", 31):
        (archive := tmp_path / f"{name}.zip").touch()
        os.utime(archive, (0, time.time() - days * 24 * 3600))
    upgrades.discard_old_backups()
    assert {each.stem for each in tmp_path.iterdir()} == {"before-upgrade-a", "before-restore-c"}
