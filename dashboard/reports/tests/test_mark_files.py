import io
import re

import openpyxl
import pytest

from arena.tests.classroom import new_seat, text_of, url
from dashboard.reports.tests.marked_class import MarkedClass

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    room = MarkedClass().play_two_rounds()
    room.game.teams.filter(number=1).update(name="=1+1")
    new_seat(room.game, "Tom")
    address = url("reports:trail", room.game, room.reference("MARTIN Léa"))
    room.browser.post(address, {"points": "-0,5", "comment": '@Léa; "bien",\r\nvu'})
    return room


def test_the_workbook_holds_numbers_and_no_formula(room):
    content = room.browser.get(url("reports:workbook", room.game)).content
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    lea, noe = list(sheet.iter_rows(min_row=4, max_row=5))
    assert [cell.value for cell in lea[:6]] == ["MARTIN Léa", "=1+1", 14.2, 15, 14, -0.5]
    assert lea[1].data_type == "s"
    assert (noe[0].value, noe[2].value) == ("DIALLO Noé", "Abs")


def test_the_french_csv_has_a_bom_semicolons_and_decimal_commas(room):
    content = room.browser.get(url("reports:french_csv", room.game)).content
    assert content.startswith(b"\xef\xbb\xbf")
    lines = content.decode().split("\r\n")
    assert lines[1] == 'MARTIN Léa;\'=1+1;14,20;15,00;14,00;-0,50;;"\'@Léa; ""bien"", vu"'
    assert lines[2] == "DIALLO Noé;;Abs;;;;;"
    assert lines[5].startswith("Tom;")


def test_moodle_gets_one_kind_of_key_a_file_and_never_a_blank_one(room):
    def lines(kind):
        return room.browser.get(url("reports:moodle_csv", room.game, kind)).text.splitlines()

    assert lines("courriel") == [
        "Adresse de courriel,BTS CG 1 (sur 20),Commentaire",
        'lea@lycee.example,14.20,"\'@Léa; ""bien"", vu"',
        "noe@lycee.example,-,",
    ]
    assert lines("numero")[1:] == ["20417,-,"]
    page = text_of(room.browser.get(url("reports:marks", room.game)))
    assert "à saisir à la main : ROY Sam, Tom." in page
    assert "14/20 y deviendrait 14/100" in page


def test_moodle_gets_usernames_apart_and_never_a_key_that_two_pupils_share(room):
    entries = room.game.school_class.entries
    entries.filter(name__in=["DIALLO Noé", "ROY Sam"]).update(moodle_id="noreply@lycee.example")
    entries.filter(name="ZOLA Inès").update(moodle_id="izola@ent", is_username=True)
    emails, usernames = (
        room.browser.get(url("reports:moodle_csv", room.game, kind)).text.splitlines()
        for kind in ("courriel", "utilisateur")
    )
    assert [line.split(",")[0] for line in emails[1:]] == ["lea@lycee.example"]
    assert usernames == ["Nom d’utilisateur,BTS CG 1 (sur 20),Commentaire", "izola@ent,-,"]
    page = text_of(room.browser.get(url("reports:marks", room.game)))
    assert "à saisir à la main : DIALLO Noé, ROY Sam, Tom." in page


def test_pronote_gets_decimal_commas_from_an_english_reader(room):
    page = room.browser.get(url("reports:marks", room.game), headers={"Accept-Language": "en"})
    column = re.search(r'id="column"[^>]*>(.*?)</textarea>', page.text, re.DOTALL)[1]
    assert column.split("\n") == ["14,2", "Abs", "5,2", "Abs"]
    assert "14.2" in text_of(page)


def test_the_column_follows_the_class_list_with_its_absentees_and_nobody_else(room):
    page = room.browser.get(url("reports:marks", room.game))
    column = re.search(r'id="column"[^>]*>(.*?)</textarea>', page.text, re.DOTALL)[1]
    assert column.split("\n") == ["14,2", "Abs", "5,2", "Abs"]
    assert "donc de la colonne : Tom." in text_of(page)
