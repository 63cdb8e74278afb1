"""The planning workbook, recalculated by LibreOffice, against the engine's own pro-forma."""

import subprocess
from dataclasses import replace
from io import BytesIO

import pytest
from openpyxl import load_workbook

from arena.engine.accounting.opening import open_company
from arena.engine.finance.loans import Covenant, take_loan
from arena.engine.planning.forecast import look_ahead
from arena.engine.planning.pro_forma import never_rescued, pro_forma
from arena.engine.planning.suggestion import suggested_plan
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.scenarios.contract import Options
from arena.scenarios.economy import is_on_engine
from arena.scenarios.registry import installed_scenarios
from arena.words.statements import caption
from pedagogy.planning import tables
from pedagogy.planning.workbook.writing import write_planner

TRADES = {key: each for key, each in installed_scenarios().items() if is_on_engine(each)}
# What the team adds to the suggested plan, round by round, where the level has the lever.
ACTS = (
    {"borrowing": 2_000_000, "machines": 1, "special_order": 1, "offer": "accept"},
    {"factoring": 500_000, "discounting": 500_000, "hiring": 1, "offer": "accept"},
    {"equity": 1_000_000, "placement": 300_000, "markdown": 20, "offer": "accept"},
    {"entry": 1, "hedge": 50, "lease": 1, "automation": 1, "performance": 60},
    {"dividend": 100_000, "subcontracting": 20, "offer": "accept"},
    {"marketing": 10**9, "machines": 3, "offer": "accept"},  # The bank steps in.
    {},
)


def rounds_of(key, period, vat):
    manifest = TRADES[key]
    parameters = manifest.parameters()
    rules = manifest.rules(parameters, Options(len(parameters["levels"]), period, vat))
    setup = rules.setup
    # Its covenant cannot be kept: it is made dearer in round 2, and called in round 3.
    signed = take_loan(500_000, 0.06, 48)._replace(covenant=Covenant("equity", 10**12, 0.01, 0.02))
    state = State(World(), {"team": replace(open_company(setup.economy)[0], signed_loan=signed)})
    for number, acts in enumerate(ACTS, 1):
        outlook = look_ahead(setup, state.world, state.companies["team"], number)
        decision = suggested_plan(outlook) | {
            each.name: each.admit(acts[each.key])
            for each in setup.open_controls
            if each.key in acts
        }
        yield rules, outlook, decision
        state = resolve(setup, state, {"team": decision}, 1, number).state


def recalculated(files, folder):
    paths = [folder / f"{number}.xlsx" for number in range(len(files))]
    for path, content in zip(paths, files, strict=True):
        path.write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run(
        ["soffice", profile, *convert, *paths], check=True, capture_output=True, timeout=300
    )
    return [load_workbook(folder / "out" / path.name, data_only=True) for path in paths]


def gaps(book, outlook, planned):
    """In cents, for each figure of the three statements. A line that the sheet lacks is nil."""
    expected = {
        "Budget de trésorerie": {
            tables.line_caption(line): amounts
            for line, amounts in tables.cash_cells(outlook, planned).items()
        }
    }
    for statement in (tables.INCOME_STATEMENT, tables.BALANCE_SHEET):
        expected[caption(statement)] = {
            caption(figure): [figure.amount(planned.accounts)]
            for section in statement.sections
            for figure in section.figures
        }
    for title, lines in expected.items():
        rows = {row[0]: row[1:] for row in book[title].iter_rows(values_only=True)}
        for name, amounts in lines.items():
            found = rows.get(name, [0] * len(amounts))[-len(amounts) :]
            for amount, value in zip(amounts, found, strict=True):
                yield abs((amount or 0) - round((value or 0) * 100)), title, name


@pytest.mark.parametrize("key", TRADES)
def test_the_workbook_agrees_with_the_pro_forma(key, tmp_path):
    periods = [TRADES[key].fixed_period or each for each in ("month", "quarter", "year")]
    cases = [
        case
        for period, vat in dict.fromkeys(zip(periods, (True, True, False), strict=True))
        for case in rounds_of(key, period, vat)
    ]
    files = [write_planner("Équipe 1", *case) for case in cases]
    for book, (_, outlook, decision) in zip(recalculated(files, tmp_path), cases, strict=True):
        worst = max(gaps(book, outlook, pro_forma(outlook, decision)))
        assert worst[0] <= 5, (outlook.setup.period, outlook.round_number, worst)


def with_changes(content, changes):
    book = load_workbook(BytesIO(content))
    for title, name, column, value in changes:
        row = next(row for row in book[title].iter_rows() if row[0].value == name)
        row[column].value = value
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("key", TRADES)
def test_a_changed_assumption_gives_what_the_engine_would(key, tmp_path):
    """A fifth less demand and a loan of 5,000 €. Each segment's units are rounded, so the two may
    differ by the price of a few."""
    *_, (rules, outlook, _) = list(rounds_of(key, TRADES[key].fixed_period or "quarter", True))[:2]
    outlook, decision = never_rescued(outlook), suggested_plan(outlook)
    changes = [
        ("Hypothèses", "Écart de la demande à votre prévision", 1, -0.2),
        ("Opérations", "Nouvel emprunt", 4, 5000),
    ]
    content = write_planner("Équipe 1", rules, outlook, decision)
    before, after = recalculated([content, with_changes(content, changes)], tmp_path)
    planned = pro_forma(outlook, decision | {"borrowing": 500_000}, -0.2)
    prices = sum(planned.result.plan.prices.values())
    assert max(gaps(after, outlook, planned))[0] <= 2 * prices
    assert max(gaps(before, outlook, planned))[0] > 20 * prices
