from django import template

from licensing import wording

register = template.Library()
register.filter("long_date", wording.long_date)
register.filter("counted", wording.counted)
