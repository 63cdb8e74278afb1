"""The reader's first guesses."""

import re
import sys

import pytest
from django.core.management import CommandError, call_command

from common.refusals import RefusedError
from dashboard.teacher.rosters.reading import read_pasted, read_roster
from dashboard.teacher.tests.workbooks import ods, ods_cell, ods_row, parts_of, xls, xlsx, zipped

PEOPLE = [("CŒURET", "Éloïse"), ("D'ARGENT", "Noé Paul"), ("ROY", "Camille"), ("ROY", "Camille")]
PEOPLE += [("LE GALL", "Yann"), ("ZOLA", "Inès")]
NAMES = [" ".join(person) for person in PEOPLE]
TABLES = {
    "pronote": [["Élèves", "Né(e) le", "Adresse E-mail", ""]]
    + [[name, "04/05/2010", "maman@example.org", "PAP"] for name in NAMES],
    "moodle": [["Prénom", "Nom de famille", "Groupes"]] + [[b, a, ""] for a, b in PEOPLE],
    "english": [["Class list"], ["Student ID", "First name", "Last name", "Parent name"]]
    + [[f"2260{n}", b, a, f"X{a}"] for n, (a, b) in enumerate(PEOPLE)]
    + [["", "Class average"], ["Printed on 12/09/2027"]],
    "english register": [["Forename(s)", "Legal surname"]] + [[b, a] for a, b in PEOPLE],
    "english lines": [["Ms Smith"], ["Year 12"], ["Pupil"], *([n] for n in NAMES), ["Team B"]],
    "titled": [["Élèves"], [], ["N°", "NOM", "PRENOM"]]
    + [[str(n), *person] for n, person in enumerate(PEOPLE)]
    + [[], ["", "Total : 4"], ["Imprimé le 12/09/2027"]],
    "no header": [[str(n), *person, "04/05/2010"] for n, person in enumerate(PEOPLE)],
    "names alone": [["Liste des élèves"], [], *([f" {name} "] for name in NAMES)],
    "bullets": [[f"{n}. {name}"] for n, name in enumerate(NAMES, 1)],
    "glued numbers": [[f"{n}.{name}"] for n, name in enumerate(NAMES, 1)],
    "one glued number": [*([name] for name in NAMES[:5]), [f"6){NAMES[5]}"]],
    "a group with no tab": [[f"{name} Groupe {'AB'[n % 2]}"] for n, name in enumerate(NAMES)],
    "teams between": [[n] for n in (*NAMES[:2], "Équipe 2", *NAMES[2:4], "TD B", *NAMES[4:])],
    "apprentices": [["Apprenti", "Maître d’apprentissage"]] + [[n, f"X{n}"] for n in NAMES],
    "unknown given name": [["Nom", "Ville", "Prénom(s) à l’état civil"]]
    + [[a, f"Bourg-{b}", b] for a, b in PEOPLE],
    "unknown surname": [["Prénom", "Nachname"]] + [[b, a] for a, b in PEOPLE],
    "unknown headings": [["Apellido", "Nombre", "Edad"], *([*each, "17"] for each in PEOPLE)],
    "wordy headings": [["Prénom de l’apprenti", "Nom légal"]] + [[b, a] for a, b in PEOPLE],
    "no tabs": [[f"2260000{n} {name} <e{n}@x.fr> G{n % 2}"] for n, name in enumerate(NAMES)],
    "one line": [NAMES],
    "numbers under « Étudiant »": [["Étudiant", "Nom"]] + [["2260", n] for n in NAMES],
    "a teacher above": [["Mme DURAND"], ["Management"], [], ["TSTMG 2"], *([n] for n in NAMES)],
    "extremes": [*([n, "12"] for n in NAMES), ["Min", "12"], ["Max", "12"], ["Moy. classe", "12"]],
    "counts": [["Nom", "Prénom"], *PEOPLE, ["Filles", "4"]],
    "roles": [[name, "Étudiant", "Aucun groupe"] for name in NAMES],
    "empty usual name": [["Nom d’usage", "Nom de famille", "Premier prénom*", "Deuxième prénom"]]
    + [["", *person, "Marie"] for person in PEOPLE],
    "one usual name": [["Nom de naissance", "Nom d’usage", "Prénom"], ["DUC", *PEOPLE[0]]]
    + [[a, "", b] for a, b in PEOPLE[1:]],
    "a parent's name": [["Nom du responsable", "Élève"]] + [[f"X{n}", n] for n in NAMES],
    "a group last": [[f"2260{n}", *person, f"G{n % 2}"] for n, person in enumerate(PEOPLE)],
    "a group first": [[("Rouge", "Bleu")[n % 2], *person] for n, person in enumerate(PEOPLE)],
    "a username first": [[(b[0] + a).lower(), a, b] for a, b in PEOPLE],
    "a mark book": [
        ["Mme Durand - Management", "Moyennes", "DS 1"],
        ["Coefficients", "", "1"],
        ["Noté sur", "", "20"],
        *([name, "12", "12"] for name in NAMES),
        ["Moyenne de la classe", "", "12"],
        ["Note la plus basse", "", "8"],
        ["Écart type", "", "2"],
    ],
    "unknown titles": [["Sciences de gestion"], *PEOPLE, [], ["Bonne rentrée"]],
    "known titles": [["Lycée Colbert"], ["Terminale STMG"], *([n] for n in NAMES), ["Effectif"]],
}


def names(data):
    return [pupil.name for pupil in read_roster(data).pupils]


@pytest.mark.parametrize("rows", TABLES.values(), ids=TABLES)
def test_a_list_reads_the_same_however_it_was_saved(rows):
    for separator in ";,\t":
        text = "\r\n".join(separator.join(row) for row in rows)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            assert names(text.encode(encoding)) == NAMES, (separator, encoding)


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_every_kind_of_workbook_is_read(write):
    assert names(write(TABLES["titled"])) == names(write(TABLES["a mark book"])) == NAMES


@pytest.mark.parametrize(
    ("surname", "given_name"),
    [
        ("ANNÉE", "Lucie"),
        ("Classe", "Marie"),
        ("MOYENNE", "Paul"),
        ("Edite", "de Sousa"),
        ("PAGE", "Léo"),
        ("CLASSE", "Max"),
        ("Max", "de Lyon"),
        ("குமார்", "பிரியா"),
        ("李", "明"),
        ("FALE", "‘Ana"),
        ("'T HART", "Kaʻiulani"),
        ("DE LA TOUR DU PIN CHAMBLY DE LA CHARCE", "Marie Anne Charlotte Éléonore"),
    ],
)
def test_a_real_name_is_a_pupil_wherever_it_stands(surname, given_name):
    for place in (0, 3, 6):
        people = [*PEOPLE[:place], (surname, given_name), *PEOPLE[place:]]
        for header, separator in (("", " "), ("", ";"), ("Nom;Prénom\n", ";")):
            text = header + "\n".join(separator.join(person) for person in people)
            assert names(text.encode()) == [" ".join(person) for person in people], text


def test_surnames_of_two_words_are_not_taken_for_whole_names():
    text = b"Nom;Vorname\nDA SILVA;Ana\nLE GALL;Yann"
    assert names(text) == ["DA SILVA Ana", "LE GALL Yann"]


def test_the_headings_of_an_empty_export_are_not_pupils():
    with pytest.raises(RefusedError, match="pas de noms"):
        read_pasted("Prénom,Nom de famille,Adresse de courriel,Groupes")


def test_made_up_pupils_may_be_numbered():
    assert names(b"Joueur1\nJoueur2") == ["Joueur1", "Joueur2"]


def test_a_line_that_is_no_name_is_left_out_and_the_others_are_read():
    lines = read_pasted("ROY Lea\n=1+1\nDUC Sam\n").lines
    assert [(line.number, line.reason) for line in lines] == [(1, ""), (2, "pas un nom"), (3, "")]


def test_columns_that_are_no_name_or_identifier_are_dropped_on_reading():
    kept = str(read_roster(xlsx(TABLES["pronote"])))
    assert not re.search("2010|PAP|maman", kept)


@pytest.mark.parametrize(
    ("heading", "cells", "kept"),
    [
        ("Numéro d’identification;Adresse de courriel", ("0042;a@x.fr", "7;b@x.fr"), "a@x.fr"),
        ("Numéro d’identification;Adresse de courriel", ("0042;", "7;"), "0042"),
        ("Numéro d’identification;Adresse de courriel", ("0042;no@x.fr", "7;NO@x.fr"), "0042"),
        ("Nom d'utilisateur;Adresse de courriel", ("lroy;no@x.fr", "sduc;no@x.fr"), "lroy"),
        ("Adresse de courriel", ("no@x.fr", "no@x.fr"), ""),
    ],
)
def test_the_identifier_kept_is_one_that_tells_pupils_apart(heading, cells, kept):
    lea, _ = read_pasted(f"Nom;Prénom;{heading}\nROY;Léa;{cells[0]}\nDUC;Sam;{cells[1]}").pupils
    assert lea == ("ROY Léa", kept, kept == "lroy")


def test_a_sheet_of_remarks_is_no_second_list():
    assert names(xlsx([["À lire avant tout"]], TABLES["no header"])) == NAMES


def test_a_whole_number_in_a_workbook_has_no_decimal():
    roster = read_roster(xlsx([["Nom", "ID number"], ["ROY Léa", 22600001]]))
    assert roster.pupils[0].moodle_id == "22600001"


def with_sheet(cells, **parts):
    """A workbook whose only sheet has this XML."""
    book = parts_of(xlsx())
    sheet = f'<worksheet><dimension ref="A1:XFD1048576"/><sheetData>{cells}</sheetData></worksheet>'
    more = {f"xl/{name}.xml": content for name, content in parts.items()}
    return zipped(book | {"xl/worksheets/sheet1.xml": sheet} | more)


def inline(place, text):
    return f'<row r="{place[-1]}"><c r="{place}" t="inlineStr"><is><t>{text}</t></is></c></row>'


def one_long_string_everywhere():
    row = "<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>"
    return with_sheet(row * 2000, sharedStrings=f"<sst><si><t>{'a' * 32_000}</t></si></sst>")


def three_million_styles():
    styles = f"<styleSheet><cellXfs>{'<xf/>' * 3_000_000}</cellXfs></styleSheet>"
    return with_sheet(inline("A1", "ROY Léa"), styles=styles)


VAST = {
    "one long string": one_long_string_everywhere,
    "styles": three_million_styles,
    "xlsx corners": lambda: with_sheet(inline("A1", "ROY Léa") + inline("XFD1048576", "x")),
    "xlsx last cell": lambda: with_sheet(inline("XFD1048576", "x")),
    "xls corners": lambda: xls([["ROY Léa"]], [(65_535, 255, "x")]),
    "ods repeats": lambda: ods([], ods_row(ods_cell("ROY Léa", 16_384), 1_048_576)),
    "ods long string": lambda: ods([], ods_row(ods_cell("a" * 32_000, 100), 2000)),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux bounds the reader's memory.")
@pytest.mark.parametrize("data", VAST.values(), ids=VAST)
def test_a_small_workbook_that_unfolds_without_bound_is_refused(data):
    with pytest.raises(RefusedError, match="trop volumineux"):
        read_roster(data())


def test_empty_ranges_cost_a_list_nothing():
    assert names(with_sheet(inline("A1", "ROY Léa"))) == ["ROY Léa"]
    assert names(ods([["ROY Léa"]], ods_row(ods_cell("", 16_384), 1_048_575))) == ["ROY Léa"]


REFUSALS = [
    (lambda: b"ROY Lea\n" * 300_000, "2\u00a0Mo"),
    (lambda: b"ROY Lea\n" * 2001, "2\u202f000 lignes"),
    (lambda: b"", "pas une liste"),
    (lambda: b"Date;Montant\n01/02/2027;12,50\n02/02/2027;8\n", "pas une liste"),
    (lambda: b"Nom;Prenom\n", "pas une liste"),
    (lambda: ("a" + "\u0301\u0323" * 120_000).encode(), "ligne 1 est beaucoup trop longue"),
    (lambda: b"%PDF-1.7\n", "ni un texte"),
    (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "ni un texte"),
    (lambda: zipped({"content.xml": "<office/>"}), "d’un autre type"),
    (lambda: xls(TABLES["moodle"])[:900], "abîmé"),
    (lambda: xlsx(TABLES["moodle"], TABLES["pronote"]), "plusieurs feuilles"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSALS)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(RefusedError, match=cause):
        read_roster(data())


def test_the_command_prints_the_pupils_in_file_order_and_says_what_it_left_out(tmp_path, capsys):
    (file := tmp_path / "classe.xlsx").write_bytes(xlsx([*TABLES["moodle"], ["", "Moyenne"]]))
    call_command("read_roster", str(file))
    printed = capsys.readouterr()
    assert printed.out.splitlines() == NAMES
    assert printed.err == "Ligne 8 ignorée\u00a0: un titre ou un total.\n"
    with pytest.raises(CommandError, match="Impossible de lire"):
        call_command("read_roster", str(tmp_path / "absent.csv"))
