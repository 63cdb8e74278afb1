from playwright.sync_api import expect


def test_a_teacher_starts_from_their_class_and_reaches_the_first_lesson(person):
    teacher = person()
    teacher.sign_up()
    teacher.follow("Créer une partie")
    teacher.fill("Nom de la partie", "MHR 1")
    teacher.choose("Ma classe est en", "bts-mhr")
    expect(teacher.page.locator("[name=scenario]")).to_have_value("hotel")
    teacher.press("Créer la partie")
    teacher.follow("Séance 1")
    expect(teacher.page.locator("#exit-questions li")).to_have_count(3)
    teacher.check("lesson")
