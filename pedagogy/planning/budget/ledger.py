"""A marked budget beside what the ledger then recorded."""

from collections.abc import Mapping, Sequence

from arena.engine.accounting import accounts
from arena.engine.accounting.money import Cents
from arena.engine.planning.cash_budget import BANK_LINE, bank_s_total, cash_budget
from arena.engine.planning.flows import flows_of, terms_of
from arena.games.rounds.postings import accounts_by_round, entries_of
from arena.models import Team
from arena.scenarios.economy import EconomyRules
from pedagogy.planning.budget.exercise import INCOME_FIGURES
from pedagogy.planning.budget.marking import Marking
from pedagogy.planning.options import Kind
from pedagogy.planning.tables import Row, shown_rows


def beside_ledger(
    rules: EconomyRules, team: Team, number: int, kind: Kind, marking: Marking
) -> list[Row]:
    """For the whole round: the student's figure, the expected one, the ledger's, and the gap
    between the last two, which no arithmetic could have avoided."""
    typed = _whole_round({key: [c.typed for c in row] for key, row in marking.cells.items()})
    expected = _whole_round({key: [c.expected for c in row] for key, row in marking.cells.items()})
    if kind == "cash":
        actual = _cash(rules, team, number)
        typed["final_bank"], expected["final_bank"] = (
            typed["closing_bank"],
            expected["closing_bank"],
        )
    else:
        books = accounts_by_round(team)[number]
        actual = {figure.key: figure.amount(books) for figure in INCOME_FIGURES}
    actual.pop("closing_bank", None)
    return shown_rows(
        {
            line: [typed.get(line), due, amount, amount - due]
            for line, amount in actual.items()
            for due in [expected.get(line) or 0]
        }
    )


def _cash(rules: EconomyRules, team: Team, number: int) -> dict[str, Cents]:
    turns = team.turns.filter(number__in=(number, number + 1)).select_related("round")
    opening, closing = (rules.outlook(t.round.world, t.opening, t.number).company for t in turns)
    terms = terms_of(closing.dues, number * rules.setup.days)
    flows = flows_of(rules.setup, opening, number, entries_of(team, [number]), terms)
    cells = cash_budget(flows, rules.setup.months, opening.balances.get(accounts.BANK, 0))
    lines = {line: amount or 0 for line, amount in _whole_round(cells).items()}
    bank = bank_s_total(flows)
    return lines | {BANK_LINE: bank, "final_bank": lines["closing_bank"] + bank}


def _whole_round(cells: Mapping[str, Sequence[Cents | None]]) -> dict[str, Cents | None]:
    ends = {"opening_bank": slice(1), "closing_bank": slice(-1, None)}
    sums = {}
    for line, row in cells.items():
        filled = [cell for cell in row[ends.get(line, slice(None))] if cell is not None]
        sums[line] = sum(filled) if filled else None
    return sums
