from arena.engine.inputs.levers import Decision
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import pro_forma
from arena.scenarios.economy import EconomyRules
from common.documents.sheets import write_sheets
from pedagogy.planning.tables import BALANCE_SHEET, INCOME_STATEMENT
from pedagogy.planning.workbook.addresses import on
from pedagogy.planning.workbook.assumptions import Assumptions
from pedagogy.planning.workbook.loans import loans_sheet
from pedagogy.planning.workbook.operations import Operations
from pedagogy.planning.workbook.statements import Statements


def write_planner(owner: str, rules: EconomyRules, outlook: Outlook, decision: Decision) -> bytes:
    planned, months = pro_forma(outlook, decision), outlook.setup.months
    assumptions = Assumptions(outlook, planned)
    operations = Operations(rules, outlook, planned, assumptions)
    statements = Statements(operations, outlook.company.balances)
    sheets = [
        assumptions.sheet(operations.costs, operations.sums),
        operations.sheet(),
        statements.statement(INCOME_STATEMENT),
        statements.cash_budget(months),
        statements.statement(BALANCE_SHEET),
        loans_sheet(operations.loans, months, on("operations", operations.borrowed)),
        statements.trial_balance(),
    ]
    return write_sheets(owner, sheets)
