"""Minuit's modes, by mouse, keyboard and touch. Players solve what they see on the screen."""

import json
import re

import pytest
from playwright.sync_api import expect

from arena.scenarios.minuit.rules.beads import long_chains
from arena.scenarios.minuit.tests import solvers
from arena.scenarios.registry import enabled_scenarios

pytestmark = pytest.mark.skipif("minuit" not in enabled_scenarios(), reason="Minuit is disabled")

# Real time, so that no hour strikes by itself, and timers that a slow machine cannot run out.
PRELUDE = """
import json
from django.conf import settings
from arena.scenarios.minuit.manifest import parameters
from arena.scenarios.minuit.tests import agencies
from arena.tests import classroom
settings.ALLOWED_HOSTS.append("testserver")
games = []
for _ in range(4):
    game = agencies.new_game(parameters=parameters() | {"chosen": {"pace": "3600"}})
    seats = [classroom.new_seat(game, name) for name in ("Léa", "Sam")]
    game.seats.filter(pk=seats[0].pk).update(extra_time=1000)
    clients = [*map(classroom.pupil_browser, seats), classroom.staff_browser(game.teacher)]
    cookies = [{name: each.value for name, each in c.cookies.items()} for c in clients]
    games.append({"slug": game.slug, "cookies": cookies})
    if len(games) == 3:
        agencies.rig(game, agencies.sadden)
print(json.dumps(games))
"""
# What a request with no network logs. htmx also rejects its promise, with no reason.
CUT = re.compile("ERR_INTERNET_DISCONNECTED|htmx:(sendError|afterRequest)|^undefined$")
LEA, SAM, TEACHER = range(3)


@pytest.fixture(scope="module")
def games(server):
    made = server.command("shell", "--no-imports", "-c", PRELUDE)
    assert made.returncode == 0, made.stderr
    return [game | {"url": server.url} for game in json.loads(made.stdout)]


def signed_in(person, game, who, **device):
    someone, cookies = person(**device), game["cookies"][who].items()
    someone.context.add_cookies([{"name": n, "value": v, "url": game["url"]} for n, v in cookies])
    return someone


class Player:
    """On a phone they use a finger; on a laptop, the mouse."""

    def __init__(self, person, game, who=LEA, *, phone):
        self.person = signed_in(person, game, who, phone=phone)
        self.page, self.phone = self.person.page, phone
        self.page.emulate_media(reduced_motion="reduce")
        self.screen = self.person.context.new_cdp_session(self.page)
        self.page.goto(f"/partie/{game['slug']}")

    def __getattr__(self, name):
        return getattr(self.person, name)

    def go(self, place):
        self.page.locator(".places").get_by_role("link", name=place).click()

    def cells(self, attribute):
        self.page.wait_for_load_state()
        self.page.wait_for_selector(".board[data-ready]")
        return self.page.eval_on_selector_all(
            "[data-cell]", f"all => all.map(c => c.dataset.{attribute})"
        )

    def centres(self):
        self.page.locator(".board").scroll_into_view_if_needed()
        boxes = self.page.eval_on_selector_all(
            "[data-cell]", "all => all.map(c => c.getBoundingClientRect())"
        )
        return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]

    def stroke(self, points):
        for index, (x, y) in enumerate(points):
            if self.phone:
                kind = "touchMove" if index else "touchStart"
                self.screen.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            else:
                self.page.mouse.move(x, y)
                if not index:
                    self.page.mouse.down()
        if self.phone:
            self.screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.up()

    def drag(self, cells):
        centres = self.centres()
        self.stroke([centres[cell] for cell in cells])

    def chain(self, longest=None):
        return max(long_chains("".join(colour[0] for colour in self.cells("colour"))), key=len)[
            :longest
        ]

    def play_beads(self, longest=None):
        while self.page.locator(".beads").count():
            step = self.page.locator("[name=step]").input_value()
            self.drag(self.chain(longest))
            self.page.wait_for_selector(f"[name=step][value='{step}']", state="detached")

    def type_chain(self, chain):
        at = 0
        self.page.locator("[data-cell]").first.focus()
        for cell in chain:
            down, across = cell // 6 - at // 6, cell % 6 - at % 6
            keys = ["ArrowDown"] * down + ["ArrowUp"] * -down
            for key in [*keys, *["ArrowRight"] * across, *["ArrowLeft"] * -across, "Space"]:
                self.page.keyboard.press(key)
            at = cell

    def crack_vault(self):
        size = int(len(self.cells("cell")) ** 0.5)
        clues = [
            [int(n) for n in text.split() if n != "0"]
            for text in self.page.locator(".clue").all_text_contents()
        ]
        filled, centres = solvers.nonogram(clues[size:], clues[:size]), self.centres()
        for first in (cell for cell in filled if cell % size == 0 or cell - 1 not in filled):
            last = first
            while last + 1 in filled and (last + 1) % size:
                last += 1
            self.stroke(centres[first : last + 1])

    @property
    def cash(self):
        return int("".join(filter(str.isdigit, self.page.locator("#cash").inner_text())))


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_a_pupil_wins_a_duel_a_zip_a_bank_series_and_a_contract(person, games, phone):
    game = games[phone]
    lea = Player(person, game, phone=phone)
    lea.check("minuit-agency")
    lea.go("Passe")
    lea.follow("Défier Le Comptoir")
    lea.press("Entrer en scène")
    lea.sees("Brouhaha, −14")
    lea.type_chain(lea.chain(3))
    blow = lea.page.locator("#blow").inner_text().split(":")[1].removesuffix("de dégâts").strip()
    lea.check("minuit-duel")
    lea.page.keyboard.press("Enter")
    expect(lea.page.locator(".hit")).to_have_text(f"−{blow}")
    lea.play_beads()
    lea.sees("victoire")

    lea.go("Coaching")
    lea.press("Palier 1")
    numbers = lea.cells("number")
    lea.check("minuit-zip")
    lea.drag(next(solvers.zip_paths(5, [numbers.index(str(n)) for n in range(1, 7)])))
    lea.sees("réussie")

    lea.go("Banque")
    balance = lea.cash
    lea.press("Relever le défi")
    for _ in range(2):
        lea.crack_vault()
        lea.press("Continuer pour")
    lea.sees("Banque, palier 3")
    lea.check("minuit-bank")
    lea.crack_vault()
    lea.sees("vous repartez avec")
    assert lea.cash == balance + 2 * (balance // 100)

    lea.go("Contrats")
    passable = lea.page.locator("section", has=lea.page.locator(".good"))
    offers = passable if passable.count() else lea.page.locator("main section.venue")
    title = offers.first.get_by_role("heading").inner_text()
    offers.first.get_by_role("link").click()
    lea.page.locator(".pick input:checked").first.click()
    lea.sees("Cochez exactement 3")
    lea.page.locator(".pick input:enabled:not(:checked)").first.click()
    expect(lea.page.locator("#preview .notice")).to_have_count(0)
    lea.press("Envoyer l’escouade")
    lea.sees("Retour dans")
    teacher = signed_in(person, game, TEACHER)
    teacher.page.goto(f"/teacher/parties/{game['slug']}")
    for hour in 4, 8:
        teacher.press("Avancer de 4")
        teacher.sees(f"Jour 1, {hour} h")
    if not phone:
        teacher.check("minuit-clock")
        teacher.tab("Régie")
        teacher.check("minuit-controls")
    lea.page.goto(f"/partie/{game['slug']}")
    expect(lea.page.get_by_role("listitem").filter(has_text=title)).to_contain_text("Gain")


def test_a_laptop_poaches_an_artist_from_a_phone(person, games):
    lea, sam = (Player(person, games[2], who, phone=who == SAM) for who in (LEA, SAM))
    lea.go("Débauchage")
    lea.follow("Approcher")
    lea.check("minuit-offer")
    lea.press("Payer la prime et jouer")
    lea.sees("Tableau 1 sur 5")
    first_board = lea.cells("colour")
    lea.play_beads()
    lea.sees("Au rival de jouer")

    sam.follow("Défendre")
    sam.press("Défendre")
    assert sam.cells("colour") == first_board
    sam.play_beads(longest=3)
    sam.sees("Artiste perdu")
    sam.check("minuit-poaching")
    lea.go("Troupe")
    lea.sees("9 artistes")


def test_a_squad_outlives_the_hour_and_every_board_outlives_a_cut(person, games):
    lea, teacher = Player(person, games[3], phone=True), signed_in(person, games[3], TEACHER)
    page, screen = lea.page, f"/teacher/parties/{games[3]['slug']}"

    def offline(play):
        lea.context.set_offline(True)
        play()
        expect(page.locator("#offline")).to_be_visible()

    lea.go("Passe")
    lea.follow("Défier Le Miroir")
    page.locator(".pick input:checked").first.click()
    page.locator(".pick input:enabled:not(:checked)").last.click()
    squad = "all => all.map(box => box.value).sort()"
    ticked = page.eval_on_selector_all(".pick input:checked", squad)
    teacher.page.goto(screen)
    teacher.press("Avancer de 4")
    expect(page.locator(".hud")).to_contain_text("4 h")
    lea.press("Relever")
    lea.sees("encaissés")
    assert page.eval_on_selector_all(".pick input:checked", squad) == ticked

    lea.press("Entrer en scène")
    chain = lea.chain(3)
    offline(lambda: lea.drag(chain))
    lea.context.set_offline(False)
    expect(page.locator("[name=step]")).to_have_value("1")

    page.goto(f"/partie/{games[3]['slug']}/minuit/coaching")
    lea.press("Palier 1")
    numbers = lea.cells("number")
    path = next(solvers.zip_paths(5, [numbers.index(str(n)) for n in range(1, 7)]))
    lea.drag(path[:20])
    page.reload()
    lea.sees("Cases restantes : 5")
    offline(lambda: lea.drag(path[19:]))
    expect(page.locator("[data-undelivered]")).to_be_visible()
    lea.check("minuit-offline")
    lea.context.set_offline(False)
    lea.sees("réussie")

    lea.go("Banque")
    lea.press("Relever le défi")
    lea.cells("cell")
    offline(lea.crack_vault)
    lea.context.set_offline(False)
    lea.press("Continuer pour")
    lea.sees("Banque, palier 2")
    lea.crack_vault()
    lea.sees("Palier 2 réussi")

    teacher.page.goto(screen)
    teacher.sees("Gains de la Banque en jeu")
    teacher.check("minuit-before-closing")
    teacher.press("Clore le tour 1")
    lea.sees("déjà gagnés vous ont été versés")
    lea.check("minuit-results")
    lea.errors[:] = [error for error in lea.errors if not CUT.search(error)]
