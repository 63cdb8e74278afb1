from decimal import Decimal

from django import template

from dashboard.reports.marks import written

register = template.Library()


@register.filter
def mark(value: Decimal | None) -> str:
    return "—" if value is None else written(value)
