"""A student runs NOVA Groupe from a phone: a project, a market abroad, then the results."""

from playwright.sync_api import expect


def test_a_student_aims_a_product_opens_a_market_and_compares_ratios(person):
    lea = person(phone=True)
    page = lea.page
    page.goto("/solo?scenario=nova_group")
    page.locator("[name=name]").fill("Léa")
    lea.choose("Niveau", "3")
    page.locator("main form button.primary").click()
    page.wait_for_url("**/partie/**")
    game = "/".join(page.url.split("?")[0].split("/")[:5])
    page.goto(f"{game}/decider")
    page.locator("#lever-entry-germany").check()
    lea.desk("Gamme")
    page.locator("#lever-performance-pop").fill("30")
    expect(page.locator("#planned-map [data-project]").first).to_contain_text("Pop")
    lea.check("group-range")
    lea.submit_decision()
    lea.follow("Produits et marchés")
    expect(page.locator("[data-bottleneck]")).to_be_visible()
    page.goto(f"{game}/decider")
    margin = page.locator("#lever-price-pop-germany-reading")
    before = margin.inner_text()
    page.locator("#lever-price-pop-germany").fill("199")
    expect(margin).not_to_have_text(before)
    lea.check("group-grid")
    lea.tab("Marché")
    lea.follow("Comparer les ratios")
    lea.check("group-ratios")
