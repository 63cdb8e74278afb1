import openpyxl
from playwright.sync_api import expect


def test_a_visitor_plays_level_six_alone(person, tmp_path):
    visitor = person()
    visitor.page.goto("/")
    visitor.check("home")
    visitor.follow("Jouer en solo")
    visitor.check("solo")
    visitor.fill("prénom et nom", "Inès")
    visitor.choose("Niveau", "6")
    visitor.choose("Durée d’un tour", "year")
    visitor.choose("Nombre de tours", "4")
    visitor.page.get_by_label("Jouer avec la TVA").check()
    visitor.press("Commencer")
    visitor.follow("C’est noté")

    cash = visitor.page.locator("#forecast-cash")
    before = cash.inner_text()
    visitor.desk("Finances")
    visitor.fill("Nouvel emprunt", "50 000")
    expect(cash).not_to_have_text(before)
    visitor.desk("Produire")
    visitor.fill("Machines à acheter", "1")
    visitor.desk("Équipe")
    visitor.fill("Embauches", "2")
    visitor.desk("Études")
    visitor.page.get_by_role("checkbox", name="Étude de marché").check()
    visitor.desk("Vendre")
    visitor.page.get_by_role("checkbox", name="Accepter la commande spéciale").check()
    visitor.check("decide-level-6")
    visitor.submit_decision()
    visitor.sees("Résultats du tour 1")
    visitor.sees("Marché potentiel du tour suivant")
    visitor.check("results-level-6")

    for number in range(2, 5):
        visitor.tab("Décider")
        expect(visitor.page.get_by_label("Nouvel emprunt")).to_have_value("0")
        visitor.press("Plan suggéré")
        visitor.sees("Plan suggéré affiché")
        visitor.submit_decision()
        visitor.sees(f"Résultats du tour {number}" if number < 4 else "Classement final")

    visitor.tab("Comptes")
    with visitor.page.expect_download() as fec:
        visitor.follow("(FEC)")
    assert "Nouvel emprunt\t50000,00" in fec.value.path().read_text(encoding="utf-8")
    with visitor.page.expect_download() as workbook:
        visitor.follow("(.xlsx)")
    workbook.value.save_as(tmp_path / "books.xlsx")
    assert "Bilan" in openpyxl.load_workbook(tmp_path / "books.xlsx").sheetnames


def test_a_round_is_played_without_javascript(person):
    visitor = person(javascript=False)
    visitor.page.goto("/solo")
    visitor.fill("prénom et nom", "Noé")
    visitor.press("Commencer")
    visitor.follow("C’est noté")
    visitor.fill("Prix de vente", "64,50")
    visitor.fill("Ventes que vous prévoyez", "1000")
    visitor.press("Recalculer et enregistrer")
    visitor.sees("64 500 €")
    visitor.submit_decision()
    visitor.sees("Résultats du tour 1")


def test_a_hotel_is_run_from_a_phone(person):
    visitor = person(phone=True)
    visitor.page.goto("/solo")
    visitor.fill("prénom et nom", "Maël")
    visitor.press("L’Hôtel")
    visitor.page.wait_for_selector("#scenario-hotel[aria-current]")
    visitor.check("solo-scenarios")
    visitor.page.get_by_label("prénom et nom").press("Enter")
    visitor.follow("C’est noté")
    result = visitor.page.locator("#forecast-result")
    before = result.inner_text()
    visitor.fill("Quota de nuitées", "0")
    expect(result).not_to_have_text(before)
    visitor.check("hotel-decide")
    visitor.submit_decision()
    visitor.sees("RevPAR")
    visitor.sees("À cause de votre quota")
    visitor.follow("Lire le débriefing")
    visitor.sees("un hôtel se juge sur l’année")
