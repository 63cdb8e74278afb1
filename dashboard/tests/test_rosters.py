import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from dashboard.teacher.rosters.reading import read_roster
from licensing.refusal import RefusedError

PEOPLE = [("CŒURET", "Éloïse"), ("D'ARGENT", "Noé Paul"), ("ROY", "Camille"), ("ROY", "Camille")]
NAMES = [" ".join(person) for person in PEOPLE]
TABLES = {
    "pronote": [["Élèves", "Né(e) le", "Adresse E-mail", ""]]
    + [[name, "04/05/2010", "maman@example.org", "PAP"] for name in NAMES],
    "moodle": [["Prénom", "Nom de famille", "Groupes"]] + [[b, a, ""] for a, b in PEOPLE],
    "titled": [["Élèves"], [], ["N°", "NOM", "PRENOM"]]
    + [[str(n), *person] for n, person in enumerate(PEOPLE)]
    + [[], ["", "Total : 4"], ["Imprimé le 12/09/2027"]],
    "no header": [[str(n), *person, "04/05/2010"] for n, person in enumerate(PEOPLE)],
    "names alone": [["Liste des élèves"], [], *([f" {name} "] for name in NAMES)],
}


def names(data):
    return [pupil.name for pupil in read_roster(data).pupils]


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(content):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_a_list_reads_the_same_however_it_was_saved(rows):
    assert names(workbook(rows)) == NAMES
    for separator in ";,\t":
        text = "\r\n".join(separator.join(row) for row in rows)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            assert names(text.encode(encoding)) == NAMES, (separator, encoding)


def test_moodles_identifier_is_kept_and_pronotes_address_is_not():
    moodle = "Nom,Prénom,Numéro d’identification,Adresse de courriel\nROY,Léa,0042,{}\n"
    assert read_roster(moodle.format("l@example.org").encode()).pupils[0][1] == "l@example.org"
    assert read_roster(moodle.format("").encode()).pupils == [("ROY Léa", "0042")]
    assert read_roster(workbook(TABLES["pronote"])).pupils == [(name, "") for name in NAMES]


REFUSALS = [
    (lambda: b"ROY Lea\n" * 300_000, "2\u00a0Mo"),
    (lambda: b"ROY Lea\n" * 2001, "2\u202f000 lignes"),
    (lambda: b"", "pas une liste"),
    (lambda: b"Date;Montant\n01/02/2027;12,50\n02/02/2027;8\n", "pas une liste"),
    (lambda: b"%PDF-1.7\n", "ni un texte"),
    (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "ni un texte"),
    (lambda: zipped("<office/>"), "ni un texte"),
    (lambda: zipped(" " * 21 * 2**20), "trop volumineux"),
    (lambda: workbook(TABLES["moodle"], TABLES["pronote"]), "plusieurs feuilles"),
    (lambda: b"ROY Lea\n=1+1\nDUC Sam\n", "ligne 2"),
    (lambda: b"Nom;Prenom\nROY;<Lea>\nDUC;Sam\n", "ligne 2"),
    (lambda: b"ROY Lea;PAP\nDUC Sam;\n", "Ligne 1"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSALS)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(RefusedError, match=cause):
        read_roster(data())


def test_the_command_prints_the_pupils_in_file_order(tmp_path, capsys):
    (file := tmp_path / "classe.xlsx").write_bytes(workbook(TABLES["moodle"]))
    call_command("read_roster", str(file))
    assert capsys.readouterr().out.splitlines() == NAMES
    with pytest.raises(CommandError, match="Impossible de lire"):
        call_command("read_roster", str(tmp_path / "absent.csv"))
