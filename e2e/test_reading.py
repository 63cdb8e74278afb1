"""Reading aloud, larger type and extra time. This browser has no voice, so it is lent some."""

import json

import pytest
from playwright.sync_api import expect

VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [
  { name: "online", lang: "fr-FR", localService: false, default: true },
  { name: "english", lang: "en-GB", localService: true },
  { name: "local", lang: "fr-FR", localService: true },
].slice(0, %d);
Object.assign(speechSynthesis, {
  getVoices: () => voices,
  speak: (utterance) => said.push(window.saying = utterance),
  cancel: () => { window.saying = null; },
});
"""
WRITTEN_AND_SAID = {
    "Résultat\u00a0: \u221262\u202f488\u00a0€": "Résultat : moins 62488 euros",
    "1\u202f250\u202f000\u00a0€ en 2027": "1250000 euros en 2027",
    "59,90\u00a0€ ou 60,00\u00a0€": "59 euros 90 ou 60 euros",
    "+0,4\u00a0pt, soit 12\u00a0%": "plus 0,4 points, soit 12 pour cent",
    "2e avec 12,5 / 20, le 12/03/2027": "2ème avec 12,5 sur 20, le 12/03/2027",
    "3 \u00d7 4,25\u00a0€/kg": "3 fois 4,25 euros par kg",
    "Le tour 2 s\u2019ouvre dans 5\u00a0s": "Le tour 2 s\u2019ouvre dans 5 secondes",
}


def listen(reader):
    reader.press("Confort de lecture")
    reader.press("Écouter la page")


def hears(reader, text):
    reader.page.wait_for_function("(text) => window.saying?.text === text", arg=text)


def test_a_page_is_read_by_a_local_voice_by_touch_and_by_keyboard(person):
    lea = person(phone=True)
    page = lea.page
    page.add_init_script(VOICES % 3)
    page.goto("/join")
    listen(lea)
    hears(lea, "Rejoindre une partie")
    lea.check("listening")
    page.keyboard.press("Enter")
    assert page.evaluate("saying") is None
    page.get_by_label("Votre code").fill("SECRET")
    page.get_by_role("heading", level=1).tap()
    hears(lea, "Rejoindre une partie")
    page.get_by_label("Votre code").focus()
    page.keyboard.press("Tab")
    hears(lea, "Continuer")

    page.locator("main").evaluate(
        "(main, texts) => main.innerHTML = texts.map((text) => `<p>${text}</p>`).join('')"
        " + '<details><summary>Indice</summary><p>Fermé</p></details>'",
        list(WRITTEN_AND_SAID),
    )
    page.locator("main p").first.tap()
    lea.press("Passage précédent")
    for said in [*WRITTEN_AND_SAID.values(), "Indice"]:
        hears(lea, said)
        page.evaluate("saying.onend()")
    assert page.evaluate("saying") is None
    assert not any("SECRET" in each for each in page.evaluate("said.map((each) => each.text)"))
    assert set(page.evaluate("said.map((each) => each.voice.name)")) == {"local"}

    lea.press("Passage suivant")
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    assert page.evaluate("saying") is None
    expect(page.locator("#player")).to_be_hidden()


def test_an_online_voice_is_never_used(person):
    lea = person(phone=True)
    lea.page.add_init_script(VOICES % 2)
    lea.page.goto("/outils")
    listen(lea)
    expect(lea.page.locator("#no-voice")).to_be_visible()
    assert lea.page.evaluate("said") == []


@pytest.mark.parametrize("javascript", [True, False])
def test_larger_type_holds_from_page_to_page(person, javascript):
    lea = person(phone=True, javascript=javascript)
    lea.page.goto("/join")
    lea.press("Confort de lecture")
    with lea.page.expect_response("**/lecture*"):
        lea.press("Grand et aéré")
    expect(lea.page.locator("body")).to_have_css("font-size", "19px")
    if javascript:
        lea.check("large-type")
    lea.page.goto("/outils")
    expect(lea.page.locator("body")).to_have_css("font-size", "19px")


PRELUDE = """
import json
from django.conf import settings
from arena.games.seats.accommodations import accommodate
from arena.tests import classroom
settings.ALLOWED_HOSTS.append("testserver")
game = classroom.new_game(teams=1, level=1)
seat = classroom.new_seat(game, "Léa")
accommodate(game.pk, seat.pk, extra_time=33, has_free_hints=True, has_second_try=True)
clients = classroom.pupil_browser(seat), classroom.staff_browser(game.teacher)
cookies = [{name: each.value for name, each in c.cookies.items()} for c in clients]
print(json.dumps([game.slug, seat.pk, cookies]))
"""


def test_a_pupil_with_extra_time_stays_on_their_answer_as_the_round_closes(person, server):
    slug, seat, cookies = json.loads(server.command("shell", "--no-imports", "-c", PRELUDE).stdout)
    lea, teacher = person(phone=True), person()
    for each, held in zip((lea, teacher), cookies, strict=True):
        each.context.add_cookies(
            [{"name": n, "value": v, "url": server.url} for n, v in held.items()]
        )
    lea.page.goto(f"/partie/{slug}/situation#part-causes")
    cause = lea.page.locator("[name=causes]").first
    cause.check()
    teacher.page.goto(f"/teacher/parties/{slug}/eleves/{seat}")
    teacher.page.get_by_text("Aménagements", exact=True).click()
    teacher.check("accommodations")
    teacher.page.goto(f"/teacher/parties/{slug}")
    teacher.press("Clore le tour 1")
    expect(teacher.page.locator("#overtime")).to_be_visible()

    lea.page.evaluate("poll()")
    expect(lea.page.locator("#own-time")).to_contain_text("Il vous reste")
    expect(cause).to_be_checked()
    lea.check("overtime")
    lea.follow("Continuer")
    lea.page.locator("[name=model]").first.check()
    lea.follow("Continuer")
    lea.press("Envoyer ma réponse")
    lea.page.get_by_text("Vos réglages").click()
    lea.check("second-try")
    lea.follow("Réessayer")
    expect(cause).to_be_checked()
    lea.press("Passer à la correction")
    expect(lea.page.locator(".correction")).to_be_visible()
