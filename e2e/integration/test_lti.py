"""A course from end to end, on a platform whose LTI code is Open edX's."""

import subprocess
import sys
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from e2e.people import Person
from e2e.server import free_port, running_server, wait_until_up
from e2e.test_licences import ADMIN, accept, add_institution, invite

ENVIRONMENT = Path(".bench/open-edx").resolve()
PACKAGES = ("lti-consumer-xblock==11.4.4", "django>=5.2,<5.3", "cryptography")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    variables = {"ADMIN_EMAILS": ADMIN, "ARENA_LTI_PRIVATE_HOSTS": "localhost"}
    with running_server(tmp_path_factory.mktemp("lti"), "arena_lti", **variables) as running:
        yield running
        assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture(scope="module")
def campus(server):
    if not (installed := ENVIRONMENT / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
        pip = [ENVIRONMENT / "bin/pip", "install", "--quiet", "--no-compile"]
        subprocess.run([*pip, *PACKAGES], check=True)
        installed.touch()
    port, program = free_port(), Path(__file__).with_name("open_edx_platform.py")
    with subprocess.Popen([ENVIRONMENT / "bin/python", program, str(port), server.url]) as process:
        try:
            assert wait_until_up(process, f"http://127.0.0.1:{port}/keys")
            yield f"http://localhost:{port}"
        finally:
            process.kill()


class Visitor(Person):
    """Somebody who goes from the course to Business Arena's windows, and back."""

    def open_course(self, campus, user, query=""):
        self.page.goto(f"{campus}/course?user={user}{query}")
        self.course, self.frame = self.page, self.page.frame_locator("iframe")

    def open_window(self, control):
        with self.context.expect_page() as opened:
            control.click()
        self.page = opened.value

    def press_in_frame(self, name):
        self.open_window(self.frame.get_by_role("button", name=name))

    def back_to_the_picker(self):
        self.page.close()
        self.page = self.course
        # A browser with no screen never hides a tab.
        with self.course.expect_response("**/lti/choisir"):
            self.frame.locator("body").dispatch_event("visibilitychange")


def register(person, server, campus):
    admin, head = person(), person(phone=True)
    add_institution(admin, server.command("prove_admin", ADMIN).stdout.split()[-1], "IAE")
    accept(head, invite(admin, "direction@iae.example", "admin"), "M. Bernard")
    head.tab("Plateformes")
    head.follow("Saisir les réglages à la main")
    settings = {"name": "Campus", "issuer": campus, "client_id": "arena", "deployment_id": "1"}
    paths = {"keys_url": "keys", "token_url": "token", "login_url": "authorize"}
    for name, value in (settings | {k: f"{campus}/{path}" for k, path in paths.items()}).items():
        head.page.locator(f"[name={name}]").fill(value)
    head.check("lti-platform")
    head.press("Enregistrer")
    head.sees("Déploiement 1")
    head.check("lti-platforms")


def test_a_course_from_its_first_launch_to_its_marks(person, browser, server, campus):
    register(person, server, campus)
    teacher, lea, sam = (Visitor(browser, server.url, phone=x) for x in (False, True, False))

    teacher.open_course(campus, "durand")
    teacher.press_in_frame("Créer ou lier mon compte")
    teacher.fill("Adresse e-mail", "durand@iae.example")
    teacher.check("lti-new-account")
    teacher.press("Créer mon compte")
    teacher.sees("Revenez à l’onglet de votre cours")
    teacher.back_to_the_picker()
    teacher.press_in_frame("Créer une partie")
    teacher.fill("Nom de la partie", "Janvier")
    teacher.page.get_by_label("tour d’essai").uncheck()
    teacher.press("Créer la partie")
    expect(teacher.page.locator("#game-code")).to_be_visible()
    teacher.back_to_the_picker()
    teacher.frame.get_by_role("button", name="Cette partie").click()
    expect(teacher.frame.locator("body")).to_have_text("Ajouté : Janvier")

    lea.open_course(campus, "lea")
    lea.press_in_frame("Ouvrir la partie")
    expect(lea.page.locator("#page")).to_contain_text("Léa Martin")
    game_page = lea.page.url
    assert "/partie/" in game_page

    assert server.command("rotate_lti_keys").returncode == 0
    sam.open_course(campus, "sam", "&signer=forger")
    expect(sam.frame.get_by_role("alert")).to_contain_text("pas signée par la plateforme")
    for user, name in (("sam", "Sam Roy"), ("lea", "Léa Martin")):  # At one computer.
        sam.open_course(campus, user, "&window=1")
        sam.open_window(sam.page.get_by_role("link", name="Ouvrir"))
        expect(sam.page.locator("#page")).to_contain_text(name)
    sam.page.goto(f"{campus}/replay")
    sam.sees("déjà servi")
    sam.check("lti-refused")

    teacher.open_course(campus, "durand")
    teacher.press_in_frame("Ouvrir la partie")
    teacher.page.on("dialog", lambda dialog: dialog.accept())
    teacher.press("Clore le tour")
    teacher.tab("Notes et bilans")
    teacher.press("Publier les notes")
    teacher.follow("Léa Martin")
    teacher.fill("Note imposée", "14,5")
    teacher.press("Enregistrer")
    teacher.press("Publier les corrections")
    teacher.follow("Voir la liste et l’envoi des notes")
    expect(teacher.page.locator("[data-delivery]")).to_have_count(2)
    expect(teacher.page.locator("[data-delivery=arrived]")).to_have_count(2)
    teacher.check("lti-course")
    scores = requests.get(f"{campus}/scores", timeout=30).json()
    assert (scores["lea"], scores["sam"][1]) == ([14.5, 20], 20)
