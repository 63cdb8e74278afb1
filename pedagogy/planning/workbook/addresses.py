"""Where things stand in the workbook, so that one sheet's formulas can name another's cells."""

from string import ascii_uppercase

from django.utils.translation import gettext as _

from common.documents.sheets import HEADING_ROW

FIRST_ROW = HEADING_ROW + 1
WHOLE, RATE, UNIT_PRICE, ACCOUNT = "#,##0", "0.00%", "#,##0.00##", "0"
# The columns of the operations, after their name. The months come last.
(
    OF_ACCOUNT,
    QUANTITY,
    PRICE,
    AMOUNT,
    VAT_RATE,
    VAT,
    VAT_ACCOUNT,
    DELAY,
    SPAN,
    LINE,
    THROUGH,
    PAID,
    OWING,
) = list(ascii_uppercase[1:14])


def letter(index: int) -> str:
    """Of the column with this index, from 0."""
    from openpyxl.utils import get_column_letter

    return get_column_letter(index + 1)


def month_column(month: int) -> str:
    """From 0."""
    return letter(ascii_uppercase.index(OWING) + 1 + month)


def sheet_title(key: str) -> str:
    return {
        "assumptions": _("Hypothèses"),
        "operations": _("Opérations"),
        "loans": _("Emprunts"),
        "accounts": _("Balance"),
    }[key]


def on(sheet: str, cells: str) -> str:
    return f"'{sheet_title(sheet)}'!{cells}"


def column_to(column: str, last_row: int) -> str:
    return f"${column}${FIRST_ROW}:${column}${last_row}"
