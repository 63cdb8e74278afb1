from playwright.sync_api import expect


def test_a_class_plays_six_rounds(person, server):
    teacher, lea, sam, zoe = person(), person(), person(phone=True), person(dark=True)
    teacher.page.goto("/accounts/signup/")
    teacher.check("sign-up")
    teacher.sign_up()
    teacher.check("teacher-no-game")
    teacher.page.goto("/teacher/nouvelle-partie")
    teacher.check("teacher-new-game")
    teacher.follow("Mes parties")
    code = teacher.create_game("BTS CG 1", teams=2)

    sam.page.goto("/")
    sam.check("home")
    sam.enter_code(code.lower().replace(" ", ""))
    sam.check("join")
    lea.join(code, "Léa Martin")
    sam.join(code, "Sam N’Diaye")
    zoe.join(code, "Zoé <b>Petit</b>")
    teacher.sees("Zoé <b>Petit</b>")  # With no reload.
    teacher.sees("3 élèves, 2 équipes")
    teacher.check("teacher-live")
    sam.menu("Mon code")
    sam.check("access")
    sam.follow("Revenir à la partie")
    sam.tab("Équipe")
    sam.check("team")

    for number in range(1, 7):
        for pupil in (lea, sam, zoe):
            pupil.tab("Décider")
        lea.fill("Prix de vente", f"{60 + number},90")
        lea.sees("Brouillon enregistré")
        sam.fill("Budget marketing", "7 000 €")
        sam.sees("Brouillon enregistré")
        expect(zoe.page.get_by_label("Prix de vente")).to_have_value(f"{60 + number},90")
        if number in (1, 4):
            for pupil in (lea, sam):
                pupil.check(f"decide-{number}")
            zoe.check(f"decide-dark-{number}")
        zoe.submit_decision()
        sam.submit_decision()
        sam.sees("Décision validée par Sam")
        if number == 1:
            sam.check("submitted")
        teacher.sees("2 équipes sur 2 ont validé")
        teacher.press(f"Clore le tour {number}")
        for pupil in (lea, sam, zoe):  # Each page moves on by itself.
            pupil.sees(f"Résultats du tour {number}" if number < 6 else "Résultats finaux")
        lea.follow("Tous les chiffres")
        lea.sees(f"{60 + number},90")
        lea.page.go_back()
        if number < 6:
            teacher.follow(f"Piloter le tour {number + 1}")

    for everyone in (teacher, lea, sam, zoe):
        everyone.sees("Classement final")
    teacher.check("teacher-results")
    zoe.check("results-dark")
    for pupil in (lea, sam):
        pupil.check("results")
        for tab in ("Marché", "Classement", "Comptes"):
            pupil.tab(tab)
            pupil.check(tab.lower())
        revenue = pupil.page.get_by_role("row", name="Chiffre d’affaires").locator("td a").first
        amount = revenue.inner_text()
        revenue.click()
        expect(pupil.page.get_by_role("heading", level=1)).to_contain_text(amount)
        pupil.sees("701")
        pupil.check("entries")
    teacher.tab("Élèves")
    teacher.check("teacher-pupils")
    teacher.follow("Mes parties")
    teacher.check("teacher-games")

    replay = server.command("replay", code)
    assert (replay.returncode, replay.stdout.count("identique")) == (0, 6), replay.stderr
