"""A pupil's way through the cash crisis of round 4, from the situation to their profile."""

import re

from playwright.sync_api import expect

from e2e.people import PASSWORD

# Run by the server's own `shell`. Léa has played three rounds alone, and answered nothing.
PRELUDE = """
from arena.tests.classroom import close_rounds, new_game, new_seat
from pedagogy.tests.pupils import open_attempts
game = new_game(teams=1, bots=2, rounds=4, is_solo=True)
seat = new_seat(game, "Léa Martin")
close_rounds(game, 3)
solution = open_attempts(seat)[0].posed.solution
best = next(model.name for model in solution.models if model.relevance == "best")
causes = (cause.text for cause in solution.causes if cause.is_true)
print(seat.code, solution.figure_text, best, *causes, sep="|")
"""


def test_a_pupil_learns_from_the_cash_crisis(person, server):
    prelude = server.command("shell", "--no-imports", "-c", PRELUDE)
    assert prelude.returncode == 0, prelude.stderr
    code, figure, best_model, *true_causes = prelude.stdout.strip().split("|")
    lea = person(phone=True)
    page = lea.page
    lea.enter_code(code)
    lea.press("Reprendre la partie")
    lea.menu("Mon profil")
    balance_sheet = page.locator("#notion-balance_sheet")
    expect(balance_sheet).to_contain_text("pas encore rencontrée")
    lea.follow("Revenir à la partie")
    lea.tab("Décider")
    lea.press("Continuer")
    lea.sees("zéro si vous jouez le tour maintenant")

    lea.follow("Étudier la situation")
    lea.check("situation-story")
    lea.follow("Continuer")
    for cause in true_causes:
        page.get_by_label(cause).check()
    page.goto(page.url.replace("#part-causes", "#part-figure"))
    page.locator("#figure").fill(figure)
    page.locator("#figure").press("Enter")  # It sends nothing, and opens no hint.
    page.locator("summary", has_text="Indices").click()
    lea.sees("Le premier retire 5 %")
    page.get_by_role("button", name="Ouvrir l’indice 1").dblclick(delay=150)
    lea.sees("Laissez le résultat de côté")
    lea.press("Ouvrir l’indice 2")
    lea.sees("retirent 10 %")
    expect(page.locator("#figure")).to_have_value(figure)
    lea.press("Envoyer ma réponse")  # With no model: the refusal opens that question.
    lea.sees("Choisissez un modèle")
    page.get_by_label(best_model).check()
    lea.follow("Continuer")
    page.get_by_text("Justifier", exact=True).click()
    lea.fill("Que comptez-vous décider", "Je produis moins : l’enseigne paie tard.")
    lea.check("situation")
    lea.press("Envoyer ma réponse")
    lea.sees("Réponse enregistrée")

    lea.tab("Décider")
    lea.fill("Prix de vente", "66,90")
    lea.submit_decision()
    lea.follow("Lire le débriefing")
    expect(page.locator("#correction-cash_crunch .big")).to_have_text(re.compile(r"90\s%"))
    page.locator("#correction-cash_crunch summary", has_text="Diagnostic").click()
    expect(page.get_by_text("Cochée à raison").first).to_be_visible()
    lea.check("debrief")
    lea.follow("Creuser")
    lea.sees("Pourquoi le résultat a bougé")  # From the task worker, with no reload.
    lea.sees("Je produis moins")
    lea.check("analysis")

    lea.follow("Rejouer dans le bac à sable")
    lea.sees("comme dans la partie")
    lea.fill("Prix de vente", "20")
    lea.sees("de résultat en moins")
    lea.check("sandbox")
    lea.follow("Revenir au débriefing")
    lea.follow("Lire le débriefing final")
    lea.sees("Tour après tour")
    lea.check("final-debrief")

    lea.follow("Voir mon profil")
    expect(balance_sheet).to_contain_text("90 sur 100")
    lea.check("profile")
    lea.follow("Rattacher à un compte")
    email = f"{code.lower()}@eleve.example"
    lea.fill("Votre nom", "Léa Martin")
    lea.fill("E-mail", email)
    lea.fill("Mot de passe", PASSWORD)
    lea.press("Créer mon compte")
    lea.fill("Votre code personnel", code)
    lea.press("Rattacher ce profil")
    lea.sees("rattaché à un compte")

    at_home = person(dark=True)
    at_home.page.goto("/profile")
    at_home.follow("Le retrouver avec mon compte")
    at_home.fill("E-mail", email)
    at_home.fill("Mot de passe", PASSWORD)
    at_home.press("Se connecter")
    at_home.page.locator("#notion-bfr").get_by_role("link").click()
    at_home.sees("Dans votre entreprise")
    at_home.check("card")
    at_home.follow("Toutes les fiches")
    at_home.fill("Chercher une fiche", "elasticite")
    at_home.sees("pour « elasticite »")
    at_home.check("cards")
