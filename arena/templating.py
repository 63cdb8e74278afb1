"""The filters and functions that `arena` gives to templates."""

from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString
from jinja2 import pass_context
from jinja2.runtime import Context
from pydantic_core import to_json

from arena.economy import world
from arena.engine.accounting.money import in_euros
from arena.engine.inputs.families import Clue
from arena.engine.market.clues import clue_of
from arena.extensions import ACTIVITIES, PANELS
from arena.games.identity.codes import spaced
from arena.models import Game
from arena.words.planning import PLAN_LINES
from arena.words.statements import caption
from common import numbers
from common.marking import told_in
from common.templating import fragment


def as_json(value: Any) -> str:
    return to_json(value).decode()


def cents(amount: int) -> str:
    """An amount for a table whose heading gives the currency."""
    return numbers.number(in_euros(amount), 2)


def gap(value: float, unit: str) -> str:
    """A change. That of a rate is in points."""
    if unit == "percent":
        return f"{numbers.number(value * 100, 1, signed=True)}{numbers.NO_BREAK_SPACE}pt"
    return numbers.quantity(value, unit, signed=True)


def sign_width(name: str) -> float:
    """In ems of a sign's heavy type, erring on the wide side."""

    def width(letter: str) -> float:
        if not letter.isascii():
            return 1.4  # It may be drawn in the reader's own typeface.
        if letter.lower() in "mw@%":
            return 1.1
        return 0.66 if letter.islower() or letter.isspace() else 0.8

    return sum(map(width, name))


def seconds_left(deadline: datetime) -> int:
    return max(0, round((deadline - timezone.now()).total_seconds()))


@pass_context
def panels(context: Context, slot: str, **variables: Any) -> SafeString:
    """A panel sees the page's variables, but a loop's only if they are passed here."""
    page, jinja = context.get_all() | variables, context.environment
    drawn: list[str] = []
    for panel in PANELS:
        if panel.slot != slot or (extra := panel.context(page) if panel.context else {}) is None:
            continue
        if panel.is_fragment or not panel.context:
            drawn.append(fragment(jinja, panel.template, **extra))
        else:
            drawn.append(jinja.get_template(panel.template).render(page | extra))
    return SafeString(" ".join(drawn).strip())


def activity_pages() -> tuple[str, ...]:
    """How the names of the activities' pages start, so that their tab stays marked."""
    starts = (start for each in ACTIVITIES for start in (each.teacher_page, f"{each.key}:"))
    return tuple(filter(None, starts))


def open_clue(game: Game) -> Clue | None:
    rules = game.economy_rules
    return clue_of(rules.setup, game.open_round) if rules and not game.is_finished else None


FILTERS = {
    "against_usual": world.against_usual,
    "gap_width": world.gap_width,
    "named_traits": world.named_traits,
    "trait_name": world.trait_name,
    "caption": caption,
    "cents": cents,
    "gap": gap,
    "json": as_json,
    "plan_caption": PLAN_LINES.get,
    "seconds_left": seconds_left,
    "sign_width": sign_width,
    "spaced": spaced,
    "told_in": told_in,
}
FUNCTIONS = {
    "activity_pages": activity_pages,
    "open_clue": open_clue,
    "panels": panels,
}
