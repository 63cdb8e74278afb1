"""A budget's marking, on the paper economy: 3,000 units at 50 €, paid at 45 days."""

import pytest

from arena.engine.tests.paper_economy import paper
from arena.engine.tests.test_pro_forma import PLAN, opening
from pedagogy.planning.budget.exercise import Exercise, exercise_of
from pedagogy.planning.budget.marking import mark

OUTLOOK = opening(paper(shops={"payment_days": 45}))
CASH = {
    "sales_collected": [None, 25_000, 50_000],
    "receipts": [None, 25_000, 50_000],
    "purchases_paid": [20_000] * 3,
    "expenses_paid": [4667] * 3,
    "staff_paid": [10_000] * 3,
    "payments": [34_667] * 3,
    "opening_bank": [None, -24_667, -34_334],
    "closing_bank": [-24_667, -34_334, -19_001],
}
# 400 of the 3,000 made stay in stock at 20 €. Equipment of 100,000 € lasts 123 months.
INCOME = {
    "revenue": [130_000],
    "stored_output": [8000],
    "operating_income": [138_000],
    "materials": [36_000],
    "other_purchases": [24_000],
    "external_costs": [14_000],
    "wages": [24_000],
    "social_charges": [6000],
    "depreciation": [2439],
    "operating_charges": [106_439],
    "operating_result": [31_561],
    "current_result": [31_561],
    "income_tax": [4734],
    "net_income": [26_827],
}


def in_cents(cells):
    return {line: [each and each * 100 for each in row] for line, row in cells.items()}


def marked(kind, cells):
    plan = PLAN | ({"expected_sales": 2600} if kind == "income" else {})
    stored = exercise_of(kind, OUTLOOK, plan).model_dump_json()
    return mark(Exercise.model_validate_json(stored), in_cents(cells))


def faults(marking):
    return {
        (line, column + 1): cell.verdict
        for line, cells in marking.cells.items()
        for column, cell in enumerate(cells)
        if cell.verdict not in ("right", "unmarked")
    }


@pytest.mark.parametrize(("kind", "cells"), [("cash", CASH), ("income", INCOME)])
def test_a_budget_worked_out_on_paper_gets_full_marks(kind, cells):
    marking = marked(kind, cells)
    assert (faults(marking), marking.score) == ({}, 20)


def test_an_error_carried_through_the_balances_is_counted_once():
    slip = {
        "staff_paid": [8000, 10_000, 10_000],
        "payments": [32_667, 34_667, 34_667],
        "opening_bank": [None, -22_667, -32_334],
        "closing_bank": [-22_667, -32_334, -17_001],
    }
    marking = marked("cash", CASH | slip)
    found = faults(marking)
    assert found.pop(("staff_paid", 1)) == "wrong"
    assert list(found.values()) == ["carried"] * 6
    assert marking.score == 19.2  # A third of one line in eight.


def test_a_second_error_in_a_total_counts_too():
    slip = {"staff_paid": [8000, 10_000, 10_000], "payments": [33_667, 34_667, 34_667]}
    assert faults(marked("cash", CASH | slip))["payments", 1] == "wrong"


def test_the_tax_follows_the_student_s_own_result():
    # Without the stock, the result is 23,561 €, taxed at 15 %.
    results = dict.fromkeys(("operating_result", "current_result"), (23_561,))
    own = {"stored_output": [None], "operating_income": [130_000], "income_tax": [3534]}
    found = faults(marked("income", INCOME | results | own | {"net_income": [20_027]}))
    assert found.pop(("stored_output", 1)) == "missing"
    assert list(found.values()) == ["carried"] * 5


def test_payments_may_be_written_with_a_minus():
    lines = ("purchases_paid", "expenses_paid", "staff_paid", "payments")
    assert marked("cash", CASH | {key: [-each for each in CASH[key]] for key in lines}).score == 20


@pytest.mark.parametrize("figure", [None, 0, 1])
def test_a_grid_filled_without_thought_earns_nothing(figure):
    assert marked("cash", {line: [figure] * 3 for line in CASH}).score == 0


def test_a_figure_in_a_cell_that_is_nil_is_wrong():
    found = faults(marked("cash", CASH | {"sales_collected": [50_000, 25_000, 50_000]}))
    assert found["sales_collected", 1] == "wrong"
