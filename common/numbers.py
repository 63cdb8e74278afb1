"""Numbers as their reader writes and reads them."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from babel.numbers import get_decimal_symbol, get_group_symbol
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.languages import language, locale_of

THIN_SPACE = "\u202f"
NO_BREAK_SPACE = "\u00a0"
MINUS = "\u2212"
LONGEST_NUMBER = 40

_STEPS = [Decimal(1).scaleb(-decimals) for decimals in range(13)]
_UNIT = re.compile(
    r"\s*(?:(?:€|euros?|eur)(?:\s*(?:h\.?t\.?|excl?\.? vat))?|excl?\.? vat|%)$"
    r"|^€\s*|(?<=^[-+\u2212])€",
    re.IGNORECASE,
)
_PRICE_TAG = re.compile(r"(?<=\d) ?€ ?(?=\d\d$)")  # 59€90
_NUMBER = re.compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[ .,])\d{3}(?:(?P=group)\d{3})*)"
    r"(?:(?!(?P=group))[.,](?P<decimals>\d*))?",
    re.ASCII,
)
_THREE_AFTER = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})", re.ASCII)
# A word processor turns a typed minus into any of these.
_DASHES = f"-{MINUS}\u2010\u2011\u2012\u2013\u2014"
# One number with its thousands set apart, or as many small ones: `100 200 300`, `100,200,300`.
_ONE_OR_SEVERAL = re.compile(
    rf"[{_DASHES}]?[1-9]\d{{0,2}}(?:(?: [1-9]\d\d)+(?:[.,]\d+)?|(?:,[1-9]\d\d){{2,}})(?: ?[€%])?",
    re.ASCII,
)


class NumberError(ValidationError):
    """It says what to type instead. A form shows it at the field that raised it."""

    def __str__(self) -> str:
        return self.messages[0]


def parse_number(text: str) -> Decimal:
    """Read `59,90`, `59.90`, `1 200,50 €` or `1.200,50`; refuse `1.200`, which has two meanings.

    Before three digits, a lone mark means what it does in the reader's language: `1,125` is one
    and an eighth in French, and over a thousand in English, where `1.200` is not in doubt.
    """
    if len(text) > LONGEST_NUMBER:
        raise NumberError(_("Cette saisie est trop longue pour être un nombre."))
    typed = " ".join(text.split())
    if not typed:
        raise NumberError(_("Saisissez un nombre."))
    thousands, point = marks()
    digits = _UNIT.sub("", _PRICE_TAG.sub(point, typed))
    sign = -1 if digits.startswith(tuple(_DASHES)) else 1
    digits = re.sub(rf"^[{_DASHES}+] ?", "", digits)
    if three_after := _THREE_AFTER.fullmatch(digits):
        whole, mark, rest = three_after.groups()
        if mark == thousands:
            return sign * Decimal(whole + rest)
        if mark == point or typed.endswith("%"):
            return sign * Decimal(f"{whole}.{rest}")
        whole = f"{MINUS}{whole}" if sign < 0 else whole
        small = without_idle_zeros(f"{whole}{point}{rest}")
        raise NumberError(
            _("« %(typed)s » est ambigu : écrivez %(whole)s%(rest)s ou %(small)s.")
            % {"typed": typed, "whole": whole, "rest": rest, "small": small}
        )
    match = _NUMBER.fullmatch(digits)
    if not match or not (match["whole"] or match["decimals"]):
        raise NumberError(
            _("«\u00a0%(typed)s\u00a0» n’est pas un nombre. Exemples\u00a0: 5\u00a0000 ou 59,90.")
            % {"typed": typed}
        )
    whole = re.sub(r"\D", "", match["whole"])
    return sign * Decimal(f"{whole or 0}.{match['decimals'] or 0}")


def retyped(text: str, typed_in: str) -> str:
    """The same numbers, as the reader types them. What is not plainly one is left alone.

    static/js/language.js does the same for what the server has not seen."""
    if typed_in == language():
        return text
    thousands, point = map(re.escape, _notation(typed_in, "")[:2])
    pattern = rf"(?<![\d.,])([1-9]\d{{0,2}}(?:{thousands}\d{{3}})+|\d+)(?:{point}(\d+))?(?![\d.,])"
    own_thousands, own_point = marks()
    return re.sub(
        pattern,
        lambda m: re.sub(r"\D", own_thousands, m[1]) + (own_point + m[2] if m[2] else ""),
        text,
    )


def list_cells(text: str) -> list[str]:
    """Separated by semicolons or lines, or by the tabs of a row pasted from a spreadsheet."""
    lines = (line.strip(" ").removesuffix(";") for line in text.rstrip("; \t\r\n").splitlines())
    return [cell.strip() for line in lines for cell in re.split(r"[;\t]", line.removesuffix("\t"))]


def split_numbers(text: str) -> list[str]:
    """A list's numbers, still as text. A value's place gives its date, so no gap is guessed."""
    cells = list_cells(text)
    if not cells:
        raise NumberError(_("Saisissez un nombre."))
    if "" in cells:
        raise NumberError(
            _(
                "Il manque une valeur en position %(position)s : écrivez 0 si elle est nulle, ou "
                "supprimez la ligne vide ou le séparateur en trop."
            )
            % {"position": cells.index("") + 1}
        )
    if ";" in text or "\t" in text:
        return cells
    for cell in filter(_ONE_OR_SEVERAL.fullmatch, cells):
        parts = re.split(r" (?=\d)" if re.search(r" \d", cell) else ",", cell)
        # In a column, `12 500` is one amount a line; hundreds of millions are still in doubt.
        if len(cells) == 1 or (len(parts) > 2 and len(parts[0]) >= 3):
            raise NumberError(
                _(
                    "« %(cell)s » est ambigu : écrivez %(one)s pour un seul nombre, ou %(several)s "
                    "pour plusieurs, avec des points-virgules."
                )
                % {"cell": cell, "one": "".join(parts), "several": " ; ".join(parts)}
            )
    return cells


@cache
def _notation(code: str, unit: str) -> tuple[str, str, str, str]:
    """The marks for thousands and decimals, then what stands before and after the digits.

    Babel's own `format_decimal` is several times slower, and rounds halves to even.
    """
    locale = locale_of(code)
    patterns = {"€": locale.currency_formats["standard"], "%": locale.percent_formats[None]}
    pattern = patterns.get(unit, locale.decimal_formats[None])
    before, after = (each[0].replace("¤", unit) for each in (pattern.prefix, pattern.suffix))
    return get_group_symbol(locale), get_decimal_symbol(locale), before, after


def marks() -> tuple[str, str]:
    """The reader's, for thousands and for decimals."""
    return _notation(language(), "")[:2]


def affixes(unit: str) -> tuple[str, str]:
    """What stands before and after the digits of an amount in `€`, or of a rate in `%`."""
    return _notation(language(), unit)[2:]


def without_idle_zeros(digits: str) -> str:
    """`12,50` gives `12,5`, and `12,00` gives `12`."""
    point = marks()[1]
    return digits.rstrip("0").removesuffix(point) if point in digits else digits


def with_unit(digits: str, unit: str) -> str:
    """For a figure that is already written. A unit's sign may come first, as in `€12/day`."""
    if unit.startswith("€") and unit != "€":
        return with_unit(digits, "€") + unit[1:]
    if unit not in ("", "€", "%"):
        return f"{digits}{NO_BREAK_SPACE}{unit}"
    before, after = affixes(unit)
    sign = digits[0] if digits.startswith((MINUS, "+")) else ""
    return f"{sign}{before}{digits.removeprefix(sign)}{after}"


def number(
    value: float | Decimal, decimals: int = 0, *, signed: bool = False, unit: str = ""
) -> str:
    thousands, point, before, after = _notation(language(), unit)
    if decimals or type(value) is not int:
        value = Decimal(str(value)).quantize(_STEPS[decimals], ROUND_HALF_UP)
        whole, mark, rest = f"{abs(value):,f}".partition(".")  # "f", or 0.0000001 would be 1E-7.
        digits = whole.replace(",", thousands) + (mark and point) + rest
    else:
        digits = f"{abs(value):,}".replace(",", thousands)
    sign = MINUS if value < 0 else "+" if signed and value else ""
    return f"{sign}{before}{digits}{after}"


def euros(cents: float, decimals: int = 0, *, signed: bool = False) -> str:
    if decimals or type(cents) is not int:
        amount: int | Decimal = Decimal(str(cents)).scaleb(-2)
    else:  # Most amounts, and much quicker.
        amount = rounded_euros(cents) // 100
    return number(amount, decimals, signed=signed, unit="€")


def percent(fraction: float, decimals: int = 1, *, signed: bool = False) -> str:
    return number(Decimal(str(fraction)) * 100, decimals, signed=signed, unit="%")


def quantity(value: float, unit: str, *, signed: bool = False) -> str:
    """`unit` is euros or price (both from cents), percent or index (from a fraction), count
    or number."""
    match unit:
        case "euros":
            return euros(value, signed=signed)
        case "price":
            return euros(value, 2, signed=signed)
        case "percent":
            return percent(value, signed=signed)
        case "index":
            return number(value * 100, signed=signed)
        case "count":
            return number(value, signed=signed)
        case "number":
            return number(value, 1, signed=signed)
    raise ValueError(f"unknown unit {unit!r}")


def rounded_euros(cents: int) -> int:
    """The amount that `euros` shows, still in cents."""
    return 100 * ((cents + 50) // 100 if cents > 0 else -((50 - cents) // 100))


def rounded_parts(parts: Sequence[int], total: int) -> list[int]:
    """Whole euros, in cents, that add up to a rounded `total`. The euros left over go to the parts
    that rounding moved most, and to a part that is nil only if all are."""
    rounded = [rounded_euros(part) for part in parts]
    movable = [index for index, part in enumerate(parts) if part] or range(len(parts))
    while movable and (missing := total - sum(rounded)):
        euro = 100 if missing > 0 else -100
        rounded[max(movable, key=lambda index: (parts[index] - rounded[index]) * euro)] += euro
    return rounded
