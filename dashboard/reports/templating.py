"""The filters and functions that this app gives to templates."""

from bisect import bisect
from collections.abc import Iterable
from decimal import Decimal

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from arena.models import Game
from common.numbers import number
from dashboard.reports.marks import written
from pedagogy.grades.mastery import REVIEW_BELOW

_SHADES = (40, REVIEW_BELOW, 80)


def mark(value: Decimal | None) -> str:
    return "—" if value is None else written(value)


def multiplier(value: Decimal | float | None) -> str:
    return "—" if value is None else number(value, 2)


def heat_cells(levels: Iterable[int | None]) -> SafeString:
    """A class has over a thousand, too many for a template's loop."""
    return mark_safe(
        "".join(
            "<td>·</td>" if n is None else f'<td class="heat-{bisect(_SHADES, n)}">{n:d}</td>'
            for n in levels
        )
    )


def trails(game: Game) -> str:
    """A pupil's reference completes this address."""
    return reverse("reports:trail", args=[game.slug, "-"]).removesuffix("-")


FILTERS = {"heat_cells": heat_cells, "mark": mark, "multiplier": multiplier}
FUNCTIONS = {"trails": trails}
