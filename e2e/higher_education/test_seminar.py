"""A lecturer runs two markets from one screen and one projector."""

from playwright.sync_api import expect


def test_a_seminar_is_run_as_one_game(person):
    lecturer, ana, bob = person(), person(phone=True), person(phone=True)
    page = lecturer.page
    lecturer.sign_up()
    lecturer.follow("Créer une partie")
    lecturer.follow("Créer un séminaire")
    lecturer.fill("Nom du séminaire", "Master 1")
    lecturer.choose("Marchés", "2")
    lecturer.choose("Équipes par marché", "2")
    page.get_by_label("tour d’essai").uncheck()
    lecturer.press("Créer le séminaire")
    code = page.locator("#game-code").inner_text()
    ana.join(code, "Ana Roy")
    bob.join(code, "Bob Sy")
    expect(page.locator("#market-B")).to_contain_text("1 élève")
    lecturer.check("seminar-live")

    with page.expect_popup() as opened:
        lecturer.follow("Ouvrir la vue vidéoprojecteur")
    screen = opened.value
    expect(screen.locator("#crest-B")).to_contain_text("1 élève")
    page.locator("#close").click()
    lecturer.sees("Tour 2")
    screen.get_by_role("button", name="Tout dévoiler").or_(
        screen.locator("[data-next]")
    ).first.click()
    expect(screen.locator(".podium [data-rank]")).to_have_count(2)

    bob.page.goto(f"/partie/{_slug(bob)}/classement")
    bob.follow("Classement du séminaire")
    expect(bob.page.locator("[aria-current][data-team]")).to_have_attribute("data-team", "B1")
    bob.check("seminar-ranking")
    lecturer.tab("Notes")
    expect(page.locator(".marks tbody tr")).to_have_count(2)


def _slug(student):
    return student.page.url.partition("/partie/")[2].partition("/")[0].partition("?")[0]
