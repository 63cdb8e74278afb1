"""The exported files, read back as an accounting class would: by account number alone."""

import csv
import datetime
from collections import Counter
from decimal import Decimal
from io import BytesIO, StringIO
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from arena.engine.accounting.ledger import Entry
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.exports.dates import entry_date
from arena.exports.fec import financial_years, write_fec
from arena.exports.workbook import write_workbook
from arena.scenarios.contract import Options
from arena.scenarios.nova.manifest import MANIFEST
from competition.simulation.game import play_game

HEADER = (
    "JournalCode JournalLib EcritureNum EcritureDate CompteNum CompteLib CompAuxNum CompAuxLib "
    "PieceRef PieceDate EcritureLib Debit Credit EcritureLet DateLet ValidDate Montantdevise "
    "Idevise"
)
BUSY = {"borrowing": 3_000_001, "machines": 1, "discounting": 500_003, "dividend": 100_007}
BUSY |= {"placement": 200_009, "special_order": 1, "equity": 1_000_000, "price": 5_837}
RULES = SimpleNamespace(first_year=2030)
TINY = [
    Entry(0, "AN", "Ouverture", (("101", -50_000), ("512", 50_000))),
    Entry(90, "BQ", "=Vente\tau\ncomptant", (("512", 120_005), ("701", -120_005))),
]


def played(level, period, vat, rounds):
    rules = MANIFEST.rules(MANIFEST.parameters(), Options(level, period, vat))
    return play_game(rules, seed=7, companies=3, rounds=rounds, overrides=[BUSY, {}] * 6)


def read_fec(text):
    rows = list(csv.DictReader(StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        debit, credit = (Decimal(row[side].replace(",", ".")) for side in ("Debit", "Credit"))
        row["cents"] = int((debit - credit) * 100)
    return rows


def balance_sheet(rows):
    """Third-party and bank accounts go to the side that their balance is on."""
    balances, sheet = Counter(), Counter()
    for row in rows:
        balances[row["CompteNum"]] += row["cents"]
    for account, cents in balances.items():
        if account[0] in "23" or (account[0] in "45" and cents > 0):
            lines = {"2": "fixed_assets", "3": "stock_value", "5": "cash_assets"}
            line = lines.get(account[0]) or ("receivables" if account[1] == "1" else "vat_credit")
            sheet.update({line: cents, "total_assets": cents})
        elif account[0] in "45" or account[:2] == "16":
            lines = {"16": "debt", "40": "payables", "44": "tax_debts", "51": "bank_credit"}
            sheet.update({lines.get(account[:2], "tax_debts"): -cents, "total_liabilities": -cents})
        else:
            lines = {"101": "capital", "106": "reserves"}
            lines |= {"110": "retained_earnings", "119": "retained_earnings"}
            line = lines.get(account[:3], "year_result")
            sheet.update({line: -cents, "equity": -cents, "total_liabilities": -cents})
    return sheet


def assert_same_balance_sheet(rows, accounts):
    summed = balance_sheet(rows)
    assert summed["total_assets"] == summed["total_liabilities"] > 0
    assert {key: FIGURES[key].amount(accounts) for key in summed} == dict(summed)


@pytest.mark.parametrize(
    ("level", "period", "vat", "rounds"),
    [
        (1, "quarter", False, 6),
        (6, "quarter", True, 9),
        (6, "month", True, 12),
        (6, "year", False, 4),
    ],
)
def test_the_fec_summed_again_gives_the_same_balance_sheet(level, period, vat, rounds):
    game = played(level, period, vat, rounds)
    accounts = [standings[0].accounts for standings in game.rounds]
    assert_same_balance_sheet(read_fec(write_fec(game.entries, RULES)), accounts[-1])

    a_year = {"month": 12, "quarter": 4, "year": 1}[period]
    years = [accounts[start : start + a_year] for start in range(0, rounds, a_year)]
    assert financial_years(game.entries, 2030) == list(range(2030, 2030 + len(years)))
    for year, own in enumerate(years, 2030):
        rows = read_fec(write_fec(game.entries, RULES, year))
        assert_same_balance_sheet(rows, own[-1])
        assert {row["EcritureDate"][:4] for row in rows} == {str(year)}
        assert (rows[0]["JournalCode"], rows[0]["EcritureDate"]) == ("AN", f"{year}0101")
        profit = -sum(row["cents"] for row in rows if row["CompteNum"][0] in "67")
        assert profit == sum(FIGURES["net_income"].amount(each) for each in own)


def test_fec_entries_balance_and_are_numbered_in_date_order():
    rows = read_fec(write_fec(played(6, "quarter", True, 6).entries, RULES))
    gaps = Counter()
    for row in rows:
        gaps[int(row["EcritureNum"])] += row["cents"]
    assert list(gaps.items()) == [(number, 0) for number in range(1, len(gaps) + 1)]
    dates = [row["EcritureDate"] for row in rows]
    assert dates == sorted(dates)


def test_a_fec_line_has_its_18_columns_whatever_the_label():
    header, first, _, sale, _ = (line.split("\t") for line in write_fec(TINY, RULES).splitlines())
    assert header == HEADER.split()
    assert first[4] == "512000"  # Debits come first.
    assert "|".join(sale) == (
        "BQ|Banque|2|20300331|512000|Banques|||BQ00002|20300331|=Vente au comptant|1200,05|0,00"
        "|||20300331||"
    )


def test_a_year_that_was_not_played_has_no_fec():
    with pytest.raises(ValueError, match="2031"):
        write_fec(TINY, RULES, 2031)


@pytest.mark.parametrize(
    ("day", "date"),
    [
        (0, "2027-01-01"),
        (1, "2027-01-01"),
        (30, "2027-01-31"),
        (59, "2027-02-28"),
        (360, "2027-12-31"),
        (361, "2028-01-01"),
        (420, "2028-02-29"),
        (495, "2028-05-15"),
    ],
)
def test_a_commercial_day_has_a_calendar_date(day, date):
    assert entry_date(day, 2027).isoformat() == date


def tiny_workbook(company="Alpha", heading="Tour 1"):
    sums = Accounts({"512": 120_005, "701": -120_005}, {"512": 170_005, "701": -120_005})
    return load_workbook(BytesIO(write_workbook(company, [(heading, sums)], TINY, RULES)))


def test_the_workbook_holds_amounts_and_dates_as_values():
    book = tiny_workbook()
    assert len(book.sheetnames) == 8
    assert dict(book["Compte de résultat"].values)["Résultat net"] == 1200.05
    assert dict(book["Bilan"].values)["Disponibilités"] == 1700.05
    last = list(book["Journal"].values)[-1]
    assert (last[1], last[4], last[6:]) == (datetime.datetime(2030, 3, 31), "701", (None, 1200.05))
    balance = list(book["Balance"].values)
    assert (2030, "512", "Banques", 1700.05, None, 1700.05, None) in balance
    assert (2030, None, "Totaux", 1700.05, 1700.05, 1700.05, 1700.05) in balance


def test_users_text_stays_text_in_the_workbook():
    book = tiny_workbook("=SUM(1;2)\x07", "=1+1")
    assert book["Bilan"]["A1"].value.startswith("=SUM(1;2)")
    assert book["Bilan"]["B3"].value == "=1+1"
    assert "f" not in {cell.data_type for sheet in book for row in sheet.rows for cell in row}
