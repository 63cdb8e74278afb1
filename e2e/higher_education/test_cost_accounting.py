"""From the books to cost accounting, and down to an entry."""

from playwright.sync_api import expect

PLAYED_GAME = """
from arena.tests.classroom import close_rounds, new_game, new_seat
game = new_game(scenario="nova_group", period="year", level=4, seed="2a", teacher_options={})
seat = new_seat(game, "Léa")
close_rounds(game)
print(game.slug, seat.code)
"""


def test_a_student_reads_each_analysis_and_opens_an_amount(person, server):
    slug, code = server.command("shell", "-c", PLAYED_GAME).stdout.split()[-2:]
    lea = person(phone=True)
    lea.enter_code(code)
    lea.press("Reprendre la partie")
    lea.page.goto(f"{server.url}/partie/{slug}/comptes")
    for key in ("financement", "marges", "stocks", "ecarts", "couts"):
        lea.page.locator(f".pills a[href*='/analyses/{key}']").click()
        expect(lea.page.locator("[data-reconciles=true]")).to_be_visible()
    lea.check("analysis")
    amount = lea.page.locator("[data-table=centres] td a").first
    shown = amount.inner_text()
    amount.click()
    expect(lea.page.locator("h1")).to_contain_text(shown)
