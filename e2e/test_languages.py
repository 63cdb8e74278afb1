"""Two languages in one room."""

from playwright.sync_api import expect

from e2e.test_reading import VOICES, hears


def is_in(person, code):
    expect(person.page.locator("html")).to_have_attribute("lang", code)


def switch(person, name, code):
    person.menu(name)
    is_in(person, code)
    person.page.wait_for_load_state()


def test_what_is_typed_keeps_its_meaning_through_the_switch(person):
    teacher, lea = person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("Section européenne", teams=1)
    page = lea.page
    page.goto("/join")
    page.locator("[name=code]").fill(code)
    switch(lea, "English", "en")
    expect(page.locator("[name=code]")).to_have_value(code)
    switch(lea, "Français", "fr")
    lea.join_to_decide(code, "Léa")

    # A draft that the server has refused is only in the browser.
    production, price = page.locator("[name=production]"), page.locator("[name=price]")
    price.fill("1,125")
    expect(price).to_have_attribute("aria-invalid", "true")
    switch(lea, "English", "en")
    expect(price).to_have_value("1.125")
    price.fill("59.90")
    production.fill("1,125")
    step = int(float(production.locator("..").get_attribute("data-step")))
    production.press("ArrowUp")
    expect(production).to_have_value(f"{1125 + step:,}")
    expect(page.locator("#decision")).not_to_have_attribute("data-unsaved", "")
    lea.check("decide-in-english")

    teacher.tab("Réglages")
    teacher.page.locator("[name=language]").select_option("fr")
    teacher.check("game-language")
    teacher.press("Enregistrer")
    expect(page.locator("html")).to_have_attribute("lang", "fr", timeout=15_000)
    expect(production).to_have_value(f"{1125 + step:,}".replace(",", "\u202f"))
    expect(price).to_have_value("59,90")


def test_an_english_browser_is_answered_in_english_and_by_an_english_voice(person):
    tom = person(locale="en-US")
    tom.page.add_init_script(VOICES % 3)
    tom.page.goto("/outils/seuil-de-rentabilite")
    tom.page.locator("[name=revenue]").fill("1,125")
    tom.page.wait_for_url("**revenue=1%2C125*")
    switch(tom, "Français", "fr")
    expect(tom.page.locator("[name=revenue]")).to_have_value("1\u202f125")
    switch(tom, "English", "en")
    tom.check("tool-in-english")

    tom.page.locator("main").evaluate("(main) => main.innerHTML = '<p>€1,250.50</p>'")
    tom.page.locator(".reader-button").click()
    tom.page.locator("#listen").click()
    hears(tom, "1250 euros 50")
    assert tom.page.evaluate("saying.voice.name") == "english"


def test_without_a_script_a_form_that_is_begun_stays_in_its_tab(person):
    lea = person(javascript=False)
    lea.page.goto("/outils")
    switch(lea, "English", "en")
    assert lea.page.url.endswith("/outils")
    lea.page.goto("/join")
    lea.page.locator("[name=code]").press_sequentially("ABCD")
    lea.page.keyboard.press("Tab")
    with lea.context.expect_page() as opened:
        lea.follow("Français")
    expect(opened.value.locator("html")).to_have_attribute("lang", "fr")
    expect(lea.page.locator("[name=code]")).to_have_value("ABCD")
