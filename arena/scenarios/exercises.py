"""The exercises that a situation may ask in place of its calculation. See pedagogy/exercises/."""

from typing import Literal

ExerciseKey = Literal[
    "sort_charges",
    "sort_balance_sheet",
    "income_statement",
    "balance_sheet",
    "value_added",
    "value_sharing",
    "break_even",
    "depreciation",
    "vat",
    "working_capital",
    "caf",
    "full_cost",
    "variances",
    "note_profit",
    "note_break_even",
    "note_cash",
    "chart_costs",
    "chart_break_even",
]
