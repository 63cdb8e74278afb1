"""Counts, lists, ranks and dates, in the reader's language."""

from collections.abc import Iterable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_datetime
from babel.lists import format_list
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext

from common.languages import ngettext, reader_locale
from common.numbers import NO_BREAK_SPACE, number

# Translators: these are Unicode date patterns, where quotes keep a letter as it is.
DATE_PATTERNS = {
    "short": gettext_lazy("dd/MM/y"),
    "day": gettext_lazy("d MMMM"),
    "day and year": gettext_lazy("d MMMM y"),
    "day and time": gettext_lazy("d MMMM 'à' H'h'mm"),
    "day, year and time": gettext_lazy("d MMMM y 'à' H'h'mm"),
    "time": gettext_lazy("H'h'mm"),
    "minute": gettext_lazy("dd/MM/y 'à' HH:mm"),
    "second": gettext_lazy("dd/MM 'à' HH:mm:ss"),
}


def counted(count: float, singular: str, plural: str, *, signed: bool = False) -> str:
    """A count and its noun. A sentence in which other words agree needs `ngettext`."""
    return f"{number(count, signed=signed)}{NO_BREAK_SPACE}{ngettext(singular, plural, count)}"


def all_of(items: Iterable[object]) -> str:
    return format_list([*map(str, items)], "standard", reader_locale())


def any_of(items: Iterable[object]) -> str:
    return format_list([*map(str, items)], "or", reader_locale())


def colon() -> str:
    """With the space that French puts before it."""
    return pgettext("punctuation: colon", "\u00a0:")


def labelled(label: object, value: object) -> str:
    return f"{label}{colon()} {value}"


def quoted(text: object) -> str:
    return pgettext("punctuation: quotation", "«\u00a0%(text)s\u00a0»") % {"text": text}


def one_by_one(items: Iterable[object]) -> str:
    """With semicolons, for items that have commas of their own."""
    return (pgettext("punctuation: semicolon", "\u00a0;") + " ").join(map(str, items))


def shown_date(moment: date, style: str, zone: ZoneInfo | str | None = None) -> str:
    """A time is shown in that zone, or else in the active one."""
    pattern = str(DATE_PATTERNS[style])
    if not isinstance(moment, datetime):
        return format_date(moment, pattern, reader_locale())
    moment = timezone.localtime(moment, ZoneInfo(zone) if isinstance(zone, str) else zone)
    return format_datetime(moment, pattern, locale=reader_locale())


def long_date(day: date) -> str:
    day = timezone.localdate(day) if isinstance(day, datetime) else day
    first, other = (
        pgettext("first day", "d'er'\u00a0MMMM y"),
        pgettext("other days", "d\u00a0MMMM y"),
    )
    return format_date(day, first if day.day == 1 else other, reader_locale())


def ordinal(rank: int) -> str:
    """Feminine, since teams and places are what is ranked. French has no form for two or few."""
    match reader_locale().ordinal_form(rank):
        case "one":
            pattern = pgettext("ordinal: one", "%(rank)sʳᵉ")
        case "two":
            pattern = pgettext("ordinal: two", "%(rank)sᵉ")
        case "few":
            pattern = pgettext("ordinal: few", "%(rank)sᵉ")
        case _:
            pattern = pgettext("ordinal: other", "%(rank)sᵉ")
    return pattern % {"rank": rank}
