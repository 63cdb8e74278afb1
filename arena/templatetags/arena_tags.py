"""Tags and filters that every template has."""

from datetime import datetime
from functools import cache
from typing import Any

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.utils import timezone
from django.utils.safestring import SafeString
from pydantic_core import to_json

from arena.engine.accounting.money import in_euros
from arena.extensions import PANELS
from arena.games.identity.codes import spaced
from common import numbers
from common.web.links import LinkNode
from common.wording import long_date

register = template.Library()
register.filter("counted", numbers.counted)
register.filter("long_date", long_date)
register.filter("euros", numbers.euros)
register.filter("number", numbers.number)
register.filter("percent", numbers.percent)
register.filter("quantity", numbers.quantity)
register.filter("spaced", spaced)


@register.filter
def size(value: float) -> float:
    return abs(value)


@register.filter(name="json")
def as_json(value: Any) -> str:
    return to_json(value).decode()


@register.filter
def cents(amount: int) -> str:
    """An amount for a table whose heading gives the currency."""
    return numbers.number(in_euros(amount), 2)


@register.filter
def gap(value: float, unit: str) -> str:
    """A change. That of a rate is in points."""
    if unit == "percent":
        return f"{numbers.number(value * 100, 1, signed=True)}{numbers.NO_BREAK_SPACE}pt"
    return numbers.quantity(value, unit, signed=True)


@register.filter
def ordinal(rank: int) -> str:
    return "1ʳᵉ" if rank == 1 else f"{rank}ᵉ"


@register.filter
def seconds_left(deadline: datetime) -> int:
    return max(0, round((deadline - timezone.now()).total_seconds()))


@register.tag
def url(parser: Parser, token: Token) -> LinkNode:
    parsed = defaulttags.url(parser, token)
    return LinkNode(parsed.view_name, parsed.args, parsed.kwargs, parsed.asvar)


@register.simple_tag(takes_context=True)
def panels(context: Any, slot: str, **variables: Any) -> SafeString:
    drawn, load = [], context.template.engine.get_template
    for panel in PANELS:
        if panel.slot != slot:
            continue
        if panel.context is None:
            drawn.append(_drawn_once(load(panel.template)))
        elif (extra := panel.context(context)) is not None:
            with context.push(variables | extra):
                drawn.append(load(panel.template).render(context))
    return SafeString("".join(drawn))


@cache
def _drawn_once(panel: template.Template) -> str:
    return panel.render(template.Context())
