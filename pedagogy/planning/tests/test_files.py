"""Reading a budget from a file, as students save one."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from common.refusals import RefusedError
from pedagogy.planning.budget.exercise import exercise_of
from pedagogy.planning.budget.files import read_budget
from pedagogy.planning.tests.test_marking import OUTLOOK, PLAN

EXERCISE = exercise_of("cash", OUTLOOK, PLAN)
HEAD = "Budget;Mois 1;Mois 2;Mois 3\n"
READ = {"sales_collected": [None, 2_500_050, 0], "closing_bank": [-120_000, 83_333, 500]}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"{HEAD}Ventes du tour;;25 000,50 €;3,6E-12\nSolde final;-1200;833,33;5", "utf-8-sig"),
        (
            f"Équipe 1\r\n\r\n{HEAD}VENTES DU TOUR;;25000.5; - €\r\n;;;\r\n"
            "solde final;(1 200);833,33;5",
            "cp1252",
        ),
        (
            "\tPoste\tMois 3\tMois 1\tMois 2\tTotal\n\tVentes du tour\t0\t\t25000,5\t9\n"
            "\tSolde final\t5\t−1200\t833,33",
            "utf-16",
        ),
        (
            ',Mois 1,Mois 2,Mois 3\nVentes du tour,,"25000,50",0\nSolde final,-1200,833.33,5',
            "ascii",
        ),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text, encoding):
    assert read_budget(EXERCISE, text.encode(encoding)) == (READ, [])


def test_a_workbook_s_numbers_are_never_in_doubt():
    book = Workbook()
    book.active.append(["Mes calculs", 12])
    sheet = book.create_sheet()
    for row in (
        [None, "Mois 1", "Mois 2", "Mois 3"],
        ["Ventes du tour", None, 25000.5, 0],
        ["Loyer", 1, 2, 3],
        ["Solde final", -1200, 833.333, "5 €"],
    ):
        sheet.append(row)
    book.save(file := BytesIO())
    assert read_budget(EXERCISE, file.getvalue()) == (READ, ["Loyer"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{HEAD}Ventes du tour;1.200;2;3", "Ligne 2.*ambigu"),
        (f"{HEAD}Ventes du tour;20,000;2;3", "Ligne 2.*ambigu"),
        (f"{HEAD}Ventes du tour;#REF!;2;3", "Ligne 2.*pas un nombre"),
        (f"{HEAD}Ventes du tour;{'9' * 12};2;3", "trop grand"),
        (f"{HEAD}Ventes du tour;1;2;3\nVentes du tour;1;2;4", "deux fois"),
        (",Mois 1,Mois 2,Mois 3\nVentes du tour,1,50,2,3", "plus de cases"),
        (f"{HEAD}Ventes du tour;;;", "Aucun montant"),
        ("Ventes du tour;1;2;3", "Mois 3"),
        ("%PDF-1.7", "ne s’ouvre"),
        ("PK\x03\x04", "ne s’ouvre"),
    ],
)
def test_a_file_in_doubt_is_refused_with_its_cause(content, cause):
    with pytest.raises(RefusedError, match=cause):
        read_budget(EXERCISE, content.encode())
