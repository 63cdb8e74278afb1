"""Teammates, refusals and a failing network, as a pupil's browser meets them."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def lesson(person):
    teacher, lea, sam = person(), person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("Seconde 4", teams=1)
    lea.join(code, "Léa")
    sam.join(code, "Sam")
    return teacher, lea, sam


def field(person, label):
    return person.page.get_by_label(label).first


def expect_refusal(person, text):
    refusal = person.page.locator(":focus")
    expect(refusal).to_contain_text(text)
    expect(refusal).to_be_in_viewport(ratio=0.95)


def poll(person):
    person.page.evaluate("heldUntil = 0; poll()")


def test_teammates_type_together(lesson):
    _, lea, sam = lesson
    sam.fill("Budget marketing", "1.200")
    sam.sees("est ambigu")
    expect(field(sam, "Budget marketing")).to_be_focused()
    sam.press("Valider la décision")
    expect_refusal(sam, "Votre décision n’est pas envoyée")
    sam.check("decision-refused")

    lea.fill("Prix de vente", "72")
    lea.sees("Brouillon enregistré")
    sam.fill("Budget marketing", "1200")
    sam.sees("Prix de vente, 72 € HT (Léa)")
    sam.fill("Prix de vente", "55")
    sam.sees("Léa a saisi 72 € HT entre-temps")
    sam.press("Valider la décision")
    expect_refusal(sam, "Votre décision n’est pas envoyée")
    sam.check("conflict")

    # Léa's cursor is in a field when Sam's save redraws her page.
    lea.page.get_by_text("Vos clients").click()
    price = field(lea, "Prix de vente")
    price.click()
    place = price.bounding_box()
    sam.press("Garder ma valeur")
    sam.sees("Brouillon enregistré")
    poll(lea)
    expect(price).to_have_value("55")
    lea.page.wait_for_timeout(200)
    expect(price).to_be_focused()
    assert price.bounding_box()["y"] == pytest.approx(place["y"], abs=2)
    expect(field(lea, "Budget marketing")).to_have_value("1\u202f200")

    sam.fill("Prix de vente", "x")  # So that his page is not redrawn.
    lea.press("Valider la décision")
    lea.sees("Décision validée par Léa")
    sam.fill("Prix de vente", "60")
    expect_refusal(sam, "Vos changements ne sont pas envoyés")
    sam.check("conflict-submitted")
    sam.press("Retirer la validation")
    sam.sees("Sam a retiré la validation")
    poll(lea)
    lea.sees("Sam a retiré la validation")
    lea.check("withdrawn")


def test_a_draft_typed_offline_is_never_called_saved_and_is_not_lost(lesson):
    _, _, sam = lesson
    sam.fill("Prix de vente", "67")
    sam.sees("Brouillon enregistré")
    sam.context.set_offline(True)
    sam.fill("Prix de vente", "68")
    expect(sam.page.locator("#state")).to_have_text("Non enregistré : le serveur ne répond pas.")
    expect(sam.page.locator("#offline")).to_be_visible()
    sam.press("Valider la décision")
    expect_refusal(sam, "Rien n’a été envoyé")
    sam.check("offline")
    sam.context.set_offline(False)
    sam.sees("Brouillon enregistré")
    expect(sam.page.locator(".toast:visible")).to_have_count(0)

    sam.page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    sam.fill("Prix de vente", "69")
    expect(sam.page.locator("#offline")).to_be_visible()
    sam.tab("Comptes")
    sam.page.unroute("**/*")
    sam.page.go_back()
    expect(field(sam, "Prix de vente")).to_have_value("69")
    sam.sees("Brouillon enregistré")
    sam.page.reload()
    expect(field(sam, "Prix de vente")).to_have_value("69")
    sam.errors.clear()  # The browser logs each failed request.
