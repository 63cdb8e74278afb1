"""The filters and functions that this app gives to templates."""

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from jinja2 import pass_context
from jinja2.runtime import Context

from arena.scenarios.formulas import typeset
from arena.scenarios.minuit.news import news_text
from arena.scenarios.minuit.rules import books
from arena.scenarios.minuit.rules.exact import Exact
from arena.scenarios.minuit.rules.tables import COLOURS, DAY, Colour
from common import numbers


def exact(value: Exact) -> str:
    """A coefficient, with the decimals that it needs."""
    return numbers.without_idle_zeros(numbers.number(float(value), 4))


def hundredths(value: Exact) -> str:
    return numbers.number(float(value), 2)


def share(value: Exact) -> str:
    return numbers.percent(float(value), 0)


def when(hour: int) -> str:
    return _("J%(day)s, %(hour)s\u00a0h") % {"day": hour // DAY + 1, "hour": hour % DAY}


def sprite(name: str) -> SafeString:
    sheet = static("minuit/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sheet, name
    )


def colour(key: Colour) -> SafeString:
    """Its shape and name, so that the colour never speaks alone."""
    return format_html('<span class="hue {}">{}{}</span>', key, sprite(key), COLOURS[key])


@pass_context
def move(context: Context, name: str, **values: object) -> SafeString:
    """The hidden fields of a form that makes a move."""
    token, day = context["csrf_token"], context["now"].day
    fields = {"csrfmiddlewaretoken": token, "move": name, "day": day, **values}
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


def live() -> SafeString:
    """The attributes of such a form. With JavaScript, it redraws the game in place."""
    return SafeString(
        'method="post" hx-post="" hx-target="#minuit" hx-select="#minuit" hx-swap="outerHTML" '
        'hx-select-oob="#pulse" hx-sync="#minuit:drop"'
    )


FILTERS = {
    "colour": colour,
    "exact": exact,
    "hundredths": hundredths,
    "loot": books.loot_text,
    "money": books.money,
    "news": news_text,
    "share": share,
    "typeset": typeset,
    "when": when,
}
FUNCTIONS = {"sprite": sprite, "live": live, "move": move}
