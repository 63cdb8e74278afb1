"""People at browsers. Each has cookies of their own, and every page that they check is audited."""

import os
import secrets
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
PASSWORD = "craie et tableau noir"


class Person:
    def __init__(self, browser, url, *, phone=False, dark=False, javascript=True, locale="fr-FR"):
        self.context = browser.new_context(
            base_url=url,
            viewport=PHONE if phone else LAPTOP,
            color_scheme="dark" if dark else "light",
            locale=locale,
            java_script_enabled=javascript,
            has_touch=phone,
        )
        self.errors = []
        self.page = page = self.context.new_page()
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda sent: self._check_origin(url, sent.url))
        page.on("dialog", lambda dialog: dialog.accept())

    def _check_origin(self, own, requested):
        if requested.startswith("http") and not requested.startswith(own):
            self.errors.append(f"request to another origin: {requested}")

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def menu(self, name):
        """A link or button of the top bar, which a game or a phone folds away."""
        self.page.wait_for_load_state()
        if (button := self.page.locator(".menu-button")).is_visible():
            button.click()
        self.page.locator("#menu :is(a, button)", has_text=name).first.click()

    def tab(self, name):
        self.page.wait_for_load_state()
        if (button := self.page.locator(".places-button")).is_visible():
            button.click()
        self.page.locator(".tabs, #places").get_by_role("link", name=name).click()

    def desk(self, name):
        self.page.locator(".desks > label", has_text=name).click()

    def submit_decision(self):
        """From the desks, through the review."""
        self.page.locator("#decision #next-step").click()
        self.page.locator("#review #next-step").click()

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def choose(self, label, value):
        self.page.get_by_label(label).first.select_option(value)

    def sees(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text)

    def check(self, name):
        """Accessible, no wider than the screen, and with its charts drawn.

        With ARENA_SCREENSHOTS set to a folder, the page is also saved there.
        """
        page = self.page
        page.wait_for_load_state()
        for chart in page.locator("[data-figure]:visible").all():
            expect(chart.locator("svg").first).to_be_visible()
        if folder := os.environ.get("ARENA_SCREENSHOTS"):
            path = Path(folder) / f"{name}-{page.viewport_size['width']}.png"
            page.screenshot(path=path, full_page=True)
        if os.environ.get("DATABASE_URL"):  # The audit is slow, and the run on SQLite has made it.
            return
        audit = Axe().run(page)
        assert not audit.violations_count, f"{name}: {audit.generate_report()}"
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        assert overflow <= 0, f"{name} is {overflow}px wider than the screen"

    def sign_up(self, name="Mme Durand"):
        self.email = f"{secrets.token_hex(4)}@lycee.example"
        self.page.goto("/")
        self.follow("Créer une partie pour ma classe")
        self.fill("Votre nom", name)
        self.fill("E-mail", self.email)
        self.fill("Mot de passe", PASSWORD)
        self.press("Créer mon compte")
        self.sees("Mes parties")

    def create_game(self, title, *, teams, bots=2, level=1, practice=False):
        self.follow("Créer une partie")
        self.fill("Nom de la partie", title)
        self.choose("Équipes d’élèves", str(teams))
        self.page.locator("select[name=bots]").select_option(str(bots), force=True)
        self.choose("Niveau", str(level))
        if not practice and (box := self.page.get_by_label("tour d’essai")).count():
            box.uncheck()
        # Journeys type prices and volumes that only suit known figures.
        if (world := self.page.locator("select[name=world]")).count():
            world.select_option("reference", force=True)
        self.press("Créer la partie")
        return self.page.locator("#game-code").inner_text()

    def enter_code(self, code):
        self.page.goto("/join")
        self.fill("Votre code", code)
        self.press("Continuer")

    def join(self, code, name):
        self.enter_code(code)
        self.fill("prénom et nom", name)
        self.press("Entrer dans la partie")
        self.recovery_code = self.page.locator("#recovery-code").inner_text()
        self.pin = self.page.locator("#pin").inner_text()
        self.follow("C’est noté")
        if self.page.url.endswith("/enseigne"):
            self.follow("Plus tard")

    def join_to_decide(self, code, name):
        self.join(code, name)
        self.tab("Décider")
