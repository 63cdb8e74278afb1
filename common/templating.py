"""The words that `common` gives to templates.

`_`, `gettext` and `ngettext` behave as those of Jinja's i18n extension, whose three nested calls
for each message would slow the busy pages by a fifth.
"""

from functools import lru_cache

from django.utils import translation
from jinja2 import pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup

from common import languages, wording
from common.numbers import number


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
    return (Markup(text) if page.autoescape else text) % {"num": number(count), **values}


FILTERS = {"long_date": wording.long_date, "ordinal": wording.ordinal, "dated": wording.shown_date}
FUNCTIONS = {"_": gettext, "counted": wording.counted, "gettext": gettext, "ngettext": ngettext}
