"""A pro-forma, then a hidden forecast and a budget, from its first cell to its correction."""

from playwright.sync_api import expect

CLOSE = """
from arena.models import Game
from arena.tests.classroom import close_rounds
close_rounds(Game.objects.get(code="{}"))
"""
FILE = "Budget;Mois 1;Mois 2;Mois 3\nCharges externes;1;2;3\n"


def test_a_student_plans_works_out_a_budget_and_reads_its_correction(person, server):
    teacher, lea = person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("DCG 2", teams=1, level=4)
    teacher.tab("Activités")
    teacher.press("Activer Prévisionnel")
    lea.join(code, "Léa Martin")
    lea.tab("Activités")
    lea.follow("Prévisionnel")
    lea.check("pro-forma")
    lea.follow("Budget de trésorerie")
    lea.check("pro-forma-cash")
    lea.follow("Plan de financement")
    expect(lea.page.locator("#financing-plan [data-line=closing_cash] td")).to_have_count(3)

    teacher.press("Activer Budget de l’élève")
    lea.tab("Activités")
    lea.follow("Budget de l’élève")
    lea.press("Commencer mon budget")
    lea.page.locator("#staff_paid-1").fill("22 500")
    expect(lea.page.locator("#saved .good")).to_be_visible()
    upload = {"name": "budget.csv", "mimeType": "text/csv", "buffer": FILE.encode()}
    lea.page.locator("#file").set_input_files(upload)
    lea.press("Déposer")
    expect(lea.page.locator("#expenses_paid-3")).to_have_value("3")
    lea.check("budget")

    closed = server.command("shell", "-c", CLOSE.format("".join(code.split())))
    assert not closed.returncode, closed.stderr
    lea.page.goto(lea.page.url)
    lea.follow("Corrigé du tour 1")
    expect(lea.page.locator("#marking [data-line=staff_paid] td").first).to_contain_text("22 500")
    expect(lea.page.locator("[data-line=expenses_paid] [data-verdict=wrong]")).to_have_count(3)
    lea.check("budget-correction")
    teacher.follow("Ouvrir Budget de l’élève")
    teacher.follow("Tour 1")
    expect(teacher.page.locator("#budgets")).to_contain_text("Léa Martin")
    teacher.check("budgets")
