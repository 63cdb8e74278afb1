from playwright.sync_api import expect

ROUTE = {
    "Capacité de cargaison": "100",
    "Temps de trajet aller": "30",
    "Prix d’achat": "50",
    "Prix de vente": "80",
    "Allers-retours": "5",
    "Coûts supplémentaires": "200",
    "Fluctuation": "10",
}


def test_a_player_calculates_compares_copies_and_resets(person):
    player = person()
    page = player.page
    player.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/")
    player.follow("Outils")
    player.check("toolbox")
    player.follow("route commerciale")
    for label, text in ROUTE.items():
        player.fill(label, text)
    player.choose("Type de jeu", "mmo")
    player.sees("va de 6 400 Or à 22 400 Or")
    player.sees("53,85 %")

    player.fill("Prix d’achat", "cinquante")
    expect(page.locator("#id_buy_price_error")).to_contain_text("n’est pas un nombre")
    player.fill("Prix d’achat", "50")
    expect(page.locator("#id_buy_price_error")).to_be_empty()
    page.reload()
    player.sees("53,85 %")
    player.press("Tirer au sort")
    player.sees("donne un profit net")
    player.check("trade-route")

    page.get_by_text("Comparer avec une route 2").click()
    page.get_by_role("group", name="route 2").get_by_label("Temps de trajet").fill("15")
    player.sees("Meilleur profit par heure : Route 2, avec 5 600 Or")
    player.press("Copier les résultats")
    player.sees("Résultats copiés")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "Profit par heure\t2\u202f800\t5\u202f600" in copied

    friend = person(phone=True, dark=True)
    friend.context.add_init_script("delete Navigator.prototype.clipboard")  # As over plain HTTP.
    friend.page.goto(copied.splitlines()[-1])
    friend.check("trade-routes")
    friend.press("Copier les résultats")
    friend.sees("Résultats copiés")

    player.follow("Réinitialiser")
    player.sees("Saisissez vos chiffres")
    expect(page.get_by_label("Capacité de cargaison").first).to_have_value("")


def test_a_tool_works_without_javascript(person):
    pupil = person(javascript=False)
    pupil.page.goto("/modeles/npv")
    pupil.follow("Ouvrir l’outil")
    pupil.fill("Taux d’actualisation", "8")
    pupil.fill("Flux de trésorerie", "-40000\n5000\n8000\n12000\n30000")
    pupil.press("Calculer")
    pupil.sees("3 065,22 €")


def test_a_team_opens_a_tool_on_its_own_figures(person):
    pupil = person()
    pupil.page.goto("/solo")
    pupil.fill("prénom et nom", "Inès")
    pupil.press("Commencer")
    pupil.follow("C’est noté")
    pupil.tab("Décider")
    pupil.submit_decision()
    pupil.tab("Outils")
    pupil.follow("Seuil de rentabilité")
    pupil.sees("ses comptes du tour 1")
    fixed_costs = pupil.page.get_by_label("Charges fixes").first
    own = fixed_costs.input_value()
    pupil.check("break-even-in-game")
    fixed_costs.fill("0")
    pupil.sees("jour 0 sur 90")
    pupil.follow("Réinitialiser")
    expect(fixed_costs).to_have_value(own)
