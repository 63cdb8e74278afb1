"""What goes wrong in a real lesson, and must lose nothing."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def lesson(person):
    teacher, lea = person(), person()
    teacher.sign_up()
    code = teacher.create_game("Seconde 4", teams=1)
    lea.join(code, "Léa")
    return teacher, code, lea


def test_a_latecomer_waits_for_the_teacher_and_a_lost_code_is_replaced(person, lesson):
    teacher, code, lea = lesson
    teacher.press("Clore le tour 1")
    lea.sees("le plan suggéré a été joué")
    teacher.follow("Piloter le tour 2")
    late = person(phone=True)
    late.join(code, "Yanis")
    late.sees("Votre professeur va vous faire entrer")
    late.check("waiting")
    teacher.press("Faire entrer Yanis")
    expect(late.page.locator("#next-step")).to_be_visible()

    teacher.tab("Élèves")
    teacher.follow("Yanis")
    teacher.press("Donner un nouveau code")
    teacher.check("teacher-pupil")
    elsewhere = person()
    elsewhere.enter_code(teacher.page.locator("#recovery-code").inner_text())
    elsewhere.check("return")
    elsewhere.press("Reprendre la partie")
    expect(elsewhere.page.locator("#next-step")).to_be_visible()
    late.sees("saisissez votre code personnel")


def test_a_pupil_who_lost_their_code_is_let_back_in_with_one_click(person, lesson):
    teacher, code, _ = lesson
    teacher.press("Clore le tour 1")
    teacher.follow("Piloter le tour 2")
    lea, joker = person(phone=True), person()
    for asker in joker, lea:
        asker.enter_code(code)
        asker.check("join-under-way")
        asker.follow("demandez-en un nouveau")
        asker.fill("prénom et nom", "lea")
        asker.fill("nouveau PIN", "2468")
        asker.check("lost-code")
        asker.press("Demander un nouveau code")
    lea.check("await-code")
    teacher.sees("2 codes ou PIN perdus")
    teacher.check("teacher-code-requests")
    teacher.page.get_by_role(
        "button", name=f"Accepter Léa, numéro {lea.page.locator('#mark').inner_text()}"
    ).last.click()
    lea.sees("Notez votre code personnel")
    lea.follow("C’est noté")
    expect(lea.page.locator("#next-step")).to_be_visible()
    joker.sees("Votre demande a été refusée")


def test_pupils_share_one_computer(lesson):
    _, code, computer = lesson
    computer.enter_code(code)
    computer.page.get_by_label("Quelqu’un d’autre", exact=True).check()
    computer.fill("prénom et nom", "Sam")
    computer.check("join-known-browser")
    computer.press("Entrer dans la partie")
    computer.sees("Bienvenue, Sam")
    computer.follow("Ce n’est pas moi")
    computer.check("who")
    computer.page.get_by_label("Léa").check()
    computer.fill("Mon PIN", computer.pin)
    computer.press("Continuer")
    expect(computer.page.get_by_role("banner")).to_contain_text("Léa")
