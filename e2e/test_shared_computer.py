"""What only a browser shows of a shared computer: its history, and a page that has been left."""

import pytest
from django.core import signing
from playwright.sync_api import expect

from arena.web.sign_in.identity import COOKIE, Identity
from common.environment import SECRET_KEY_FILE


@pytest.fixture
def lesson(person):
    teacher, lea = person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("Seconde 4", teams=2)
    lea.join(code, "Léa")
    return teacher, code, lea


def leave_alone(pupil, server, minutes):
    """Ages the browser's cookie, which is all that knows when it was last used."""
    key = {"key": (server.folder / SECRET_KEY_FILE).read_text(), "salt": COOKIE}
    [cookie] = (each for each in pupil.context.cookies() if each["name"] == COOKIE)
    identity = Identity(*signing.loads(cookie["value"], **key))
    aged = identity._replace(seen_at=identity.seen_at - 60 * minutes)
    pupil.context.add_cookies([cookie | {"value": signing.dumps(aged, **key)}])


def test_back_and_reload_after_a_sign_out_give_nothing_away(person, lesson):
    _, _, lea = lesson
    lea.page.go_back()
    expect(lea.page.locator("#recovery-code, #pin")).to_have_count(0)
    lea.check("access-later")

    computer = person()
    computer.enter_code(lea.recovery_code[:-1])
    computer.sees("Vous en avez saisi 11")
    computer.fill("Votre code", lea.recovery_code)
    computer.press("Continuer")
    computer.press("Reprendre la partie")
    computer.tab("Comptes")
    computer.menu("Se déconnecter")
    computer.sees("Rejoindre une partie")
    while computer.page.go_back() and computer.page.url.startswith("http"):
        for look in (lambda: None, computer.page.reload):
            look()
            expect(computer.page.get_by_label("Votre code")).to_have_value("")
            expect(computer.page.locator("body")).not_to_contain_text("Léa")


def test_a_page_that_was_left_takes_the_pin_and_one_click_replaces_it(server, lesson):
    teacher, _, lea = lesson
    leave_alone(lea, server, 16)
    lea.sees("Après un quart d’heure sans activité")  # With no click.
    lea.fill("Mon PIN", "x")
    lea.press("Continuer")
    lea.sees("pas le PIN de Léa")
    lea.check("who-paused")
    lea.follow("Demandez à votre professeur")
    lea.fill("nouveau PIN", "2468")
    lea.check("lost-pin")
    lea.press("Demander à mon professeur")
    teacher.press(f"Accepter Léa, numéro {lea.page.locator('#mark').inner_text()}")
    expect(lea.page.locator("#next-step")).to_be_visible()

    lea.tab("Équipe")
    lea.sees("Les équipes")
    lea.page.wait_for_load_state()
    with lea.page.expect_request(lambda sent: "x-typed" in sent.headers):
        lea.page.keyboard.press("Shift")
    lea.page.route("**/pouls*", lambda route: route.fulfill(status=204))  # It would be quicker.
    leave_alone(lea, server, 16)
    lea.page.get_by_role("main").get_by_role("button", name="Rejoindre").click()
    lea.fill("Mon PIN", "2468")
    lea.press("Continuer")
    lea.sees("Votre envoi attend")
    lea.page.reload()
    lea.check("held-form")
    lea.press("Envoyer maintenant")
    expect(lea.page.locator("main section").last).to_contain_text("Léa")


def test_what_a_passer_by_typed_is_not_saved_once_it_is_disowned(server, lesson):
    _, _, lea = lesson
    lea.tab("Décider")
    price, decision = lea.page.get_by_label("Prix de vente").first, lea.page.url
    price.fill("67")
    lea.sees("Brouillon enregistré")
    lea.page.route("**/pouls*", lambda route: route.fulfill(status=204))
    leave_alone(lea, server, 16)
    price.fill("41")
    lea.fill("Mon PIN", lea.pin)
    lea.press("Continuer")
    lea.press("Ce n’était pas moi")
    lea.page.wait_for_url(server.url + "/")
    lea.page.goto(decision)
    expect(price).to_have_value("67")


def test_a_teacher_removes_a_browsers_seats_at_once(person, lesson):
    teacher, code, _ = lesson
    joker = person()
    for name in ("Batman", "Robin"):
        joker.join(code, name)
        joker.menu("Se déconnecter")
    teacher.tab("Élèves")
    teacher.follow("Retirer des intrus")
    teacher.press("Cocher les 2 noms de son appareil")
    teacher.check("intruders")
    teacher.press("Retirer les noms cochés")
    teacher.check("intruders-review")
    teacher.press("Retirer pour de bon")
    teacher.sees("1 élève, 2 équipes")
