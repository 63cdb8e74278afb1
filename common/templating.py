"""The words, numbers, charts and drawings that `common` gives to templates.

`_`, `gettext` and `ngettext` behave as those of Jinja's i18n extension, whose three nested calls
for each message would slow the busy pages by a fifth.
"""

from base64 import b64encode
from collections.abc import Hashable
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.html import format_html_join
from jinja2 import Environment, pass_environment, pass_eval_context
from jinja2.nodes import EvalContext
from lucide.jinja import lucide
from markupsafe import Markup

from common import languages, numbers, wording
from common.charts import interactive, svg
from common.charts.description import Drawable
from common.emblems import ALL_EMBLEMS
from common.faces import face_of
from common.palette import COLOURS


@pass_eval_context
def gettext(page: EvalContext, message: str, /, **values: object) -> str:
    text = _translated(message, languages.language(), page.autoescape)
    return text % values if "%" in text else text


@lru_cache(maxsize=16_384)
def _translated(message: str, language: str, is_html: bool) -> str:
    text = translation.gettext(message)
    return Markup(text) if is_html else text


@pass_eval_context
def ngettext(
    page: EvalContext, singular: str, plural: str, count: float, /, **values: object
) -> str:
    text = languages.ngettext(singular, plural, count)
    return (Markup(text) if page.autoescape else text) % {"num": numbers.number(count), **values}


@pass_environment
def fragment(jinja: Environment, template: str, /, **values: Hashable) -> Markup:
    """A part of a page, drawn once for these values. It sees no others, so it cannot go stale."""
    return _drawn(jinja, template, languages.language(), **values)


@lru_cache(maxsize=2048)
def _drawn(jinja: Environment, template: str, language: str, /, **values: Hashable) -> Markup:
    return Markup(jinja.get_template(template).render(values))


def drawing(chart: Drawable) -> Markup:
    return Markup(svg.draw(chart))


def picture(chart: Drawable, width: int) -> str:
    """An image's address, for a PDF."""
    return f"data:image/svg+xml;base64,{b64encode(svg.draw(chart, width).encode()).decode()}"


@lru_cache(maxsize=1024)
def copies(
    sprite: str, shapes: str, count: int, start: tuple[int, int], step: tuple[int, int], row: int
) -> str:
    """`count` drawings, which take the named `shapes` in turn, in rows of `row` that pile up."""
    names, (left, bottom), (across, up) = shapes.split(), start, step
    placed = (
        (sprite, names[n % len(names)], left + n % row * across, bottom - n // row * up)
        for n in range(count)
    )
    return format_html_join("", '<use href="{}#{}" x="{}" y="{}"/>', placed)


@cache
def icon(name: str) -> str:
    """A Lucide icon, as large as the text around it. That text must say what it means."""
    drawn: str = lucide(name, size=None, aria_hidden="true", **{"class": "lucide"})
    return drawn


FILTERS = {
    "dated": wording.shown_date,
    "one_by_one": wording.one_by_one,
    "quoted": wording.quoted,
    "with_unit": numbers.with_unit,
    "long_date": wording.long_date,
    "ordinal": wording.ordinal,
    "euros": numbers.euros,
    "number": numbers.number,
    "percent": numbers.percent,
    "quantity": numbers.quantity,
    "picture": picture,
    "plotly": interactive.figure,
    "svg": drawing,
}
FUNCTIONS = {
    "_": gettext,
    "colon": wording.colon,
    "country_locale": languages.country_locale,
    "counted": wording.counted,
    "fragment": fragment,
    "gettext": gettext,
    "language": languages.language,
    "languages": settings.LANGUAGES,
    "ngettext": ngettext,
    "copies": copies,
    "emblems": ALL_EMBLEMS,
    "face_of": face_of,
    "icon": icon,
    "printed_colours": COLOURS,
}
