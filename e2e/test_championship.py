from pypdf import PdfReader


def register(pupil, code, team, name):
    pupil.enter_code(code)
    pupil.fill("Nom de l’équipe", team)
    pupil.fill("prénom et nom", name)
    pupil.press("Inscrire l’équipe")


def close_rounds(organiser, numbers):
    for number in numbers:
        organiser.press(f"Clore le tour {number}")


def decide(pupil, price=None):
    pupil.follow("Jouer le tour 1")
    pupil.tab("Décider")
    if price:
        pupil.fill("Prix de vente", price)
    pupil.submit_decision()
    pupil.sees("Décision validée")


def download(person, link):
    with person.page.expect_download() as started:
        person.follow(link)
    return started.value.path()


def test_from_registration_to_the_podium(person, server):
    organiser, lea, sam, others = person(), person(), person(phone=True), person(dark=True)
    organiser.sign_up()
    organiser.follow("Concours")
    organiser.follow("Créer un concours")
    organiser.fill("Nom du concours", "Coupe des lycées")
    organiser.choose("Tours par étape", "4")
    organiser.choose("Équipes par groupe", "3")
    organiser.choose("Équipes qualifiées", "1")
    organiser.check("championship-create")
    organiser.press("Créer le concours")
    code = organiser.page.locator("#championship-code").inner_text()

    register(lea, code, "Les Lynx", "Léa Martin")
    sam.enter_code(lea.page.locator("#team-code").inner_text())
    sam.fill("prénom et nom", "Sam N’Diaye")
    sam.press("Rejoindre l’équipe")
    sams_code = sam.page.locator("#recovery-code").inner_text()
    sam.check("championship-team")
    register(others, code, "les lynx", "Zoé Petit")
    others.sees("Choisissez un autre nom")
    others.check("championship-register")
    rivals = []
    for team in ("Ours & Cie", "Pumas", "Zèbres"):
        register(others, code, team, "Zoé Petit")
        rivals.append(others.page.locator("#recovery-code").inner_text())
    others.tab("Équité")
    fingerprints = others.page.locator(".digests dd").all_inner_texts()

    organiser.sees("4 équipes inscrites")  # With no reload.
    organiser.check("championship-registration")
    organiser.press("Fermer les inscriptions")
    organiser.check("championship-preview")
    organiser.press("Tirer au sort et lancer")
    organiser.sees("0 équipe sur 4 a validé")
    others.enter_code(code)
    others.sees("Les inscriptions sont closes")

    for rival in rivals:  # They all sell nothing, so the Lynx win their group, then the final.
        others.enter_code(rival)
        others.press("Retrouver mon équipe")
        decide(others, price="400")
    decide(lea)
    organiser.sees("4 équipes sur 4 ont validé")
    organiser.check("championship-round")
    close_rounds(organiser, range(1, 5))
    organiser.press("Publier le classement du tour 4")
    organiser.follow("Préparer l’étape suivante")
    organiser.press("Lancer la finale")

    organiser.tab("Équipes")
    finalist = organiser.page.get_by_role("row", name="en lice").filter(has_not_text="Lynx")
    name = finalist.get_by_role("link").inner_text()
    organiser.check("championship-entries")
    others.enter_code(rivals[["Ours & Cie", "Pumas", "Zèbres"].index(name)])
    others.press("Retrouver mon équipe")
    decide(others, price="400")
    sam.context.clear_cookies()
    sam.enter_code(sams_code)
    sam.press("Retrouver mon équipe")
    decide(sam)
    organiser.tab("En direct")
    close_rounds(organiser, range(1, 5))
    organiser.press("Proclamer le podium")
    organiser.sees("Le concours est terminé")

    sam.tab("Concours")
    sam.sees("Le concours est terminé")
    team_page = sam.page.url
    certificate = PdfReader(download(sam, "Télécharger mon attestation")).pages[0].extract_text()
    assert "Premier prix" in certificate and "Sam N’Diaye" in certificate
    sam.page.goto(team_page)
    sam.tab("Tableau")
    assert "Les Lynx" in sam.page.locator(".podium li").first.inner_text()
    sam.check("championship-podium")
    sam.tab("Équité")
    sam.check("championship-fairness")
    verdict = server.command("audit", download(sam, "Télécharger le fichier d’audit"))
    assert verdict.returncode == 0, verdict.stderr
    assert all(each in verdict.stdout for each in [*fingerprints, "1. Les Lynx"])
