from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from arena.scenarios.formulas import typeset
from arena.scenarios.minuit.rules import books
from arena.scenarios.minuit.rules.exact import Exact
from arena.scenarios.minuit.rules.tables import COLOURS, DAY, Colour
from common import numbers

register = template.Library()
register.filter("money", books.money)
register.filter("loot", books.loot_text)
register.filter("typeset", typeset)


@register.filter
def exact(value: Exact) -> str:
    """A coefficient, with the decimals that it needs."""
    return numbers.number(float(value), 4).rstrip("0").rstrip(",")


@register.filter
def hundredths(value: Exact) -> str:
    return numbers.number(float(value), 2)


@register.filter
def share(value: Exact) -> str:
    return numbers.percent(float(value), 0)


@register.filter
def when(hour: int) -> str:
    return f"J{hour // DAY + 1}, {hour % DAY}\u00a0h"


@register.simple_tag
def icon(name: str) -> SafeString:
    sprite = static("minuit/icons.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.filter
def colour(key: Colour) -> SafeString:
    """Its shape and name, so that the colour never speaks alone."""
    return format_html('<span class="hue {}">{}{}</span>', key, icon(key), COLOURS[key])


@register.simple_tag(takes_context=True)
def move(context: template.Context, name: str, **values: object) -> SafeString:
    """The hidden fields of a form that makes a move."""
    token, day = context["csrf_token"], context["now"].day
    fields = {"csrfmiddlewaretoken": token, "move": name, "day": day, **values}
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


@register.simple_tag
def live() -> SafeString:
    """The attributes of such a form. With JavaScript, it redraws the game in place."""
    return SafeString(
        'method="post" hx-post="" hx-target="#minuit" hx-select="#minuit" hx-swap="outerHTML" '
        'hx-select-oob="#pulse" hx-sync="#minuit:drop"'
    )
