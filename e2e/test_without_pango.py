"""On a laptop with no Pango, as on most that run Windows or macOS."""

import pytest

from e2e.downloads import words
from e2e.server import running_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("no-pango"), "e2e.without_pango"
    with running_server(folder, "arena_no_pango", DJANGO_SETTINGS_MODULE=settings) as running:
        yield running


def test_a_report_is_a_page_to_print_and_the_teacher_is_told_what_to_install(person):
    teacher, lea = person(), person(phone=True)
    teacher.sign_up()
    lea.join(teacher.create_game("Sans Pango", teams=1), "Léa Martin")
    teacher.page.reload()
    teacher.press("Clore le tour 1")
    teacher.tab("Notes et bilans")
    teacher.follow("Documents PDF")
    teacher.follow("Télécharger : Rapports de toutes les équipes")
    teacher.sees("Total du passif")
    teacher.page.get_by_text("installez Pango").click()
    teacher.check("printable-reports")
    printed = words(teacher.page.pdf())
    assert "Léa Martin" in printed and "Total du passif" in printed and "installez" not in printed
    teacher.follow("Retour")
    teacher.sees("Documents PDF")
