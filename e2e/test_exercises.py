"""A point placed by touch, then practised; and an exercise answered with no script."""

from playwright.sync_api import expect

# Run by the server's own `shell`. Round 2 is open, and asks the exercise.
PRELUDE = """
from arena.tests.classroom import close_rounds, new_seat
from pedagogy.exercises.marking import right_reply
from pedagogy.tests.pupils import game_asking, open_attempts
for exercise in ("chart_costs", "sort_charges"):
    game = game_asking(exercise, teams=1, rounds=4, is_solo=True)
    seat = new_seat(game, "Léa Martin")
    close_rounds(game)
    print(seat.code, game.slug, *right_reply(open_attempts(seat)[0].answer_key.exercise).values())
"""


def open_situation(pupil, code, slug):
    pupil.enter_code(code)
    pupil.press("Reprendre la partie")
    pupil.page.goto(f"/partie/{slug}/situation#part-causes")
    pupil.page.locator("[name=causes]").first.check()
    pupil.page.goto(f"/partie/{slug}/situation#part-model")
    pupil.page.locator("[name=model]").first.check()
    pupil.page.goto(f"/partie/{slug}/situation#part-figure")


def test_exercises_by_touch_and_with_no_script(person, server):
    prelude = server.command("shell", "--no-imports", "-c", PRELUDE)
    assert prelude.returncode == 0, prelude.stderr
    chart, sorting = (line.split() for line in prelude.stdout.strip().splitlines())

    lea = person(phone=True)
    page, (code, slug, across, up) = lea.page, chart
    open_situation(lea, code, slug)
    plane = page.locator(".plane")
    scale = plane.bounding_box()["width"] / 360
    x = 56 + 280 * float(across) / float(plane.get_attribute("data-across"))
    y = 226 - 210 * float(up) / float(plane.get_attribute("data-up"))
    plane.tap(position={"x": x * scale, "y": y * scale})
    expect(plane.locator(".placed")).to_be_visible()
    lea.check("exercise-chart")
    lea.press("Envoyer ma réponse")
    lea.submit_decision()
    page.wait_for_url("**/resultats**")
    page.goto(f"/partie/{slug}/debriefing")
    expect(page.locator(".corrected summary", has_text="Calcul")).to_contain_text("100")
    page.goto(f"/partie/{slug}/debriefing/entrainement?tour=2&cas=price_war&partie=figure")
    page.locator("#blank_0").fill("1")
    page.locator("#blank_1").fill("1")
    page.locator("#blank_1").press("Enter")
    expect(page.locator("[data-earned]")).to_have_attribute("data-earned", "0.0")
    lea.check("practice-corrected")

    sam = person(javascript=False)
    code, slug, *piles, fixed, variable = sorting
    open_situation(sam, code, slug)
    for place, pile in enumerate(piles):
        sam.page.locator(f"[name=pick_{place}][value='{pile}']").press("Space")
    sam.fill("Total fixe", fixed)
    sam.fill("Total variable", variable)
    sam.press("Envoyer ma réponse")
    sam.page.goto(f"/partie/{slug}/situation")
    expect(sam.page.locator("details", has_text="Relire")).to_contain_text("Total variable")
    assert sam.page.locator("main").text_content().count(": Fixe") == piles.count("0")
