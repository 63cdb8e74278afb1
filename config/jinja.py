"""The Jinja environment that draws every page, letter and PDF."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.apps import apps
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation
from jinja2 import Environment, StrictUndefined, pass_context, select_autoescape
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context

from common.languages import DRAWN_IN, language

_BREAK_IN_A_TAG = re.compile(r"\n *>")
_LINE_BREAK = re.compile(r" *\n[ \n]*")


def environment(**options: Any) -> Environment:
    """An app adds its own `FILTERS` and `FUNCTIONS` in a module named `templating`."""
    options |= {
        "undefined": StrictUndefined,
        "autoescape": select_autoescape(disabled_extensions=["txt"], default=True),
        "extensions": [FoldedLines, "jinja2.ext.i18n"],
        "cache_size": -1,
    }
    jinja = _Environment(**options)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters |= FILTERS
    jinja.globals |= FUNCTIONS
    for app in apps.get_app_configs():
        if find_spec(f"{app.name}.templating"):
            module = import_module(f"{app.name}.templating")
            filters = getattr(module, "FILTERS", {})
            jinja.filters |= {name: _never_folded(each) for name, each in filters.items()}
            jinja.globals |= getattr(module, "FUNCTIONS", {})
    return jinja


def _never_folded(filter_: Callable[..., Any]) -> Callable[..., Any]:
    """Jinja works out `5900|euros` as it compiles, in its first reader's language, unless the
    filter asks for the context."""
    if hasattr(filter_, "jinja_pass_arg"):  # It has said itself what it is given.
        return filter_
    return pass_context(lambda _, /, *arguments, **named: filter_(*arguments, **named))


class _Environment(Environment):
    def make_globals(self, d: Any) -> Any:
        return self.globals  # No template has its own, and a chain is slow to copy at each include.


class FoldedLines(Extension):
    """A line break in a page's source is sent as one space, so the formatter may wrap a sentence
    or an attribute, and no pupil downloads its indentation."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        is_page = not (stream.name or "").endswith(".txt")  # Babel gives no name.
        for token in stream:
            if is_page and token.type == "data":
                text = _LINE_BREAK.sub(" ", _BREAK_IN_A_TAG.sub(">", token.value))
                yield Token(token.lineno, token.type, text)
            else:
                yield token


def csrf(request: HttpRequest) -> dict[str, Any]:
    """One token for a page. The backend would mask a new one for each of its forms.

    Every form that is posted has it, so the form's language goes with it."""
    token = _Once(lambda: get_token(request))
    return {"csrf_token": token, "csrf_input": _Once(lambda: _hidden_fields(token))}


def _hidden_fields(token: object) -> str:
    field = '<input type="hidden" name="{}" value="{}">'
    return (field * 2).format("csrfmiddlewaretoken", token, DRAWN_IN, language())


class _Once:
    """Markup of our own, made only if a page shows it. A `SimpleLazyObject` is slow to escape."""

    def __init__(self, make: Callable[[], str]) -> None:
        self.make, self.text = make, ""

    def __str__(self) -> str:
        self.text = self.text or self.make()
        return self.text

    __html__ = __str__


def url(name: str, *arguments: object) -> str:
    return _path(name, *map(str, arguments))


@lru_cache(maxsize=4096)
def _path(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


@pass_context
def querystring(context: Context, /, **changes: object) -> str:
    """The query of this page's address, with those changes."""
    query = context["request"].GET.copy()
    for name, value in changes.items():
        query[name] = value
    return f"?{query.urlencode()}"


def percentage(part: float, whole: float) -> int:
    """How much of a meter is filled."""
    return round(float(part) / float(whole) * 100) if whole else 0


def runs_of(rows: Iterable[Any], attribute: str) -> list[tuple[Any, list[Any]]]:
    """Jinja's `groupby` would sort the rows first."""
    return [(key, list(run)) for key, run in groupby(rows, attrgetter(attribute))]


def squeeze(text: str) -> str:
    """For text that is put together over several lines, then shown where every space counts."""
    return type(text)(re.sub(" +", " ", text).strip(" "))  # Escaped text stays marked as such.


FILTERS: dict[str, Any] = {
    "capfirst": defaultfilters.capfirst,
    "linebreaks": defaultfilters.linebreaks_filter,
    "linebreaksbr": defaultfilters.linebreaksbr,
    "runs_of": runs_of,
    "squeeze": squeeze,
    "urlencode": defaultfilters.urlencode,
}
FUNCTIONS: dict[str, Any] = {
    "current_time": timezone.now,
    "percentage": percentage,
    "querystring": querystring,
    "static": static,
    "url": url,
}
