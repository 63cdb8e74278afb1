"""Teammates, refusals and a failing network, as a pupil's browser meets them."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def lesson(person):
    teacher, lea, sam = person(), person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("Seconde 4", teams=1)
    lea.join_to_decide(code, "Léa")
    sam.join_to_decide(code, "Sam")
    return teacher, lea, sam


def field(person, label):
    return person.page.get_by_label(label).first


def expect_refusal(person, text):
    refusal = person.page.locator(":focus")
    expect(refusal).to_contain_text(text)
    expect(refusal).to_be_in_viewport(ratio=0.95)


def stored_in(person):
    return person.page.evaluate("JSON.stringify(sessionStorage)")


def poll(person):
    person.page.evaluate("heldUntil = 0; poll()")


def test_teammates_type_together(lesson):
    teacher, lea, sam = lesson
    sam.fill("Budget marketing", "1.200")
    sam.sees("est ambigu")
    expect(field(sam, "Budget marketing")).to_be_focused()
    sam.press("Continuer")
    expect_refusal(sam, "Votre décision n’est pas envoyée")
    sam.check("decision-refused")

    lea.fill("Prix de vente", "72")
    lea.sees("Brouillon enregistré")
    sam.fill("Budget marketing", "1200")
    sam.sees("Prix de vente, 72 € HT (Léa)")
    sam.fill("Prix de vente", "55")
    sam.sees("Léa a saisi 72 € HT entre-temps")
    sam.press("Continuer")
    expect_refusal(sam, "Votre décision n’est pas envoyée")
    sam.check("conflict")

    # Léa has selected a field's value when Sam's save redraws her page.
    price = field(lea, "Prix de vente")
    price.click()
    price.select_text()
    place = price.bounding_box()
    sam.press("Garder ma valeur")
    sam.sees("Brouillon enregistré")
    poll(lea)
    expect(price).to_have_value("55")
    lea.page.wait_for_timeout(200)
    expect(price).to_be_focused()
    assert price.evaluate("field => [field.selectionStart, field.selectionEnd]") == [0, 2]
    assert price.bounding_box()["y"] == pytest.approx(place["y"], abs=2)
    expect(field(lea, "Budget marketing")).to_have_value("1\u202f200")

    sam.fill("Prix de vente", "x")  # So that his page is not redrawn.
    lea.submit_decision()
    lea.sees("Décision validée par Léa")
    sam.fill("Prix de vente", "60")
    expect_refusal(sam, "Vos changements ne sont pas envoyés")
    sam.check("conflict-submitted")
    sam.press("Retirer la validation")
    sam.sees("Sam a retiré la validation")
    poll(lea)
    lea.sees("Sam a retiré la validation")
    lea.check("withdrawn")
    teacher.follow("Qui a validé")
    teacher.sees("Sam a retiré la validation")
    teacher.check("submissions")


def test_a_draft_typed_offline_is_never_called_saved_and_is_not_lost(lesson):
    _, _, sam = lesson
    sam.fill("Prix de vente", "67")
    sam.sees("Brouillon enregistré")
    sam.context.set_offline(True)
    sam.fill("Prix de vente", "68")
    expect(sam.page.locator("#state")).to_have_text("Non enregistré : le serveur ne répond pas.")
    expect(sam.page.locator("#offline")).to_be_visible()
    sam.press("Continuer")
    expect_refusal(sam, "Rien n’a été envoyé")
    sam.check("offline")
    sam.press("Fermer")
    sam.page.locator("[data-forgets] button").dispatch_event("click")
    expect_refusal(sam, "Rien n’a été envoyé")
    assert '\\"68\\"' in stored_in(sam)  # A sign-out that is refused wipes nothing.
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


def test_typing_waits_for_its_author_and_for_nobody_else(lesson):
    teacher, lea, _ = lesson
    lea.follow("Situation")
    situation, why = lea.page.url, field(lea, "Que comptez-vous décider")
    lea.follow("Continuer")
    cause = lea.page.locator("[name=causes]").nth(1)
    cause.check()
    lea.page.goto(f"{situation}#part-figure")
    lea.page.get_by_text("Justifier", exact=True).click()
    why.fill("Je garde le prix, parce")
    lea.tab("Comptes")
    lea.page.goto(situation)
    expect(why).to_have_value("Je garde le prix, parce")
    expect(cause).to_be_checked()

    teacher.press("Clore le tour 1")
    poll(lea)
    lea.sees("Résultats du tour 1")
    lea.follow("Débriefing")
    lea.follow("Creuser")
    lea.sees("En parler avec le coach")
    lea.press("Pourquoi ce résultat")
    question = field(lea, "Votre question")
    question.fill("Et la trésorerie ?")
    lea.press("Envoyer")
    expect(lea.page.locator("#latest")).to_contain_text("Et la trésorerie ?")
    expect(question).to_have_value("")
    coach = lea.page.url.partition("#")[0]
    question.fill("Pourquoi le stock")
    teacher.follow("Piloter le tour 2")
    teacher.press("Clore le tour 2")
    poll(lea)
    lea.sees("Résultats du tour 2")
    lea.page.goto(coach)
    expect(question).to_have_value("Pourquoi le stock")
    lea.page.get_by_role("navigation", name="Tours").get_by_role("link").first.click()
    lea.sees("Et la trésorerie ?")
    lea.check("coach-earlier")

    # Sam takes the keyboard, types in his turn, then signs out.
    lea.menu("Ce n’est pas moi")
    field(lea, "Sam").check()
    lea.fill("Mon PIN", lesson[2].pin)
    lea.press("Continuer")
    expect(lea.page.get_by_role("banner")).to_contain_text("Sam")
    lea.page.goto(coach)
    expect(question).to_have_value("")
    assert "stock" not in stored_in(lea)
    question.fill("Mon secret")
    assert "Mon secret" in stored_in(lea)
    lea.menu("Se déconnecter")
    lea.page.wait_for_url("**/join")
    assert "Mon secret" not in stored_in(lea)


def test_a_managers_source_is_retried_and_paid_once_even_if_its_reply_was_lost(person, server):
    made = server.command("create_cohort", "Ateliers Morel", server.url).stdout
    manager = person(phone=True)
    page = manager.page
    page.goto(re.search(r"http\S+", made)[0])
    manager.press("Ouvrir mon espace")
    manager.follow("C’est noté")
    manager.follow("Le concurrent casse les prix")
    manager.press("Prendre mon poste")
    choice = page.get_by_role("radio", name="Offrir 14")
    choice.check()
    manager.follow("Voir les comptes")
    page.go_back()
    expect(choice).to_be_checked()

    def lose_reply(route):
        replies.append(route.fetch().text())
        route.abort()

    replies = []
    page.route(lambda address: "/source/" in address, lose_reply, times=1)
    manager.press("Les onze appels")
    expect(page.locator("#offline")).to_be_visible()
    manager.sees("Aucun cafetier n’a appelé")
    manager.sees(re.search(r"Reste \d+", replies[0])[0])
    expect(page.locator("#offline")).to_be_hidden()

    # A refusal is no outage: it promises no retry.
    page.context.clear_cookies(name="csrftoken")
    page.locator(".episode-consult").first.click()
    expect_refusal(manager, "Rien n’a été envoyé")
    expect(page.locator("#offline")).to_be_hidden()
    manager.errors.clear()


def test_a_page_that_back_revives_can_be_sent_again(person):
    teacher = person()
    teacher.sign_up()
    token = teacher.page.locator("[name=csrfmiddlewaretoken]").first
    spent = token.input_value()
    # A driven browser keeps no page in memory for Back, so this is the event that it would send.
    teacher.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(token).not_to_have_value(spent)


def test_a_teacher_on_a_phone_sees_a_refusal_and_double_clicks(person):
    teacher = person(phone=True)
    teacher.sign_up()
    teacher.follow("Créer une partie")
    teacher.fill("Nom de la partie", "Seconde 4")
    teacher.choose("Équipes d’élèves", "1")
    teacher.page.get_by_text("Autres options").click()
    teacher.choose("Concurrents robots", "0")
    teacher.press("Créer la partie")
    expect_refusal(teacher, "Rien n’a été envoyé")
    teacher.check("form-refused")
    teacher.choose("Concurrents robots", "2")
    teacher.page.get_by_role("button", name="Créer la partie").dblclick(delay=20)
    expect(teacher.page.locator("#game-code")).to_be_visible()
    teacher.page.goto("/teacher")
    expect(teacher.page.get_by_role("heading", name="Seconde 4")).to_have_count(1)
