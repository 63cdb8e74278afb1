"""Reading the decision form's hidden fields, which nobody types: a bad one is a bad request."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from pydantic import TypeAdapter, ValidationError

from arena.engine.inputs.levers import Decision
from arena.games.rounds.drafts import Stamp

_COUNTER = forms.IntegerField(min_value=0, max_value=2**31 - 1)
_PAGE = forms.RegexField(r"\A[0-9a-f]{16}\Z")
_VALUES = TypeAdapter[Decision](Decision)


def read_stamp(request: HttpRequest) -> Stamp:
    number, team, version = (read_counter(request, k) for k in ("round", "team", "version"))
    page, shown = _read(_PAGE, request, "page"), read_values(request, "shown")
    return Stamp(number, team, version, page, shown)


def read_counter(request: HttpRequest, name: str) -> int:
    return int(_read(_COUNTER, request, name))


def read_values(request: HttpRequest, name: str) -> Decision:
    try:
        return _VALUES.validate_json(request.POST.get(name, "{}"))
    except ValidationError:
        raise BadRequest from None


def _read(field: forms.Field, request: HttpRequest, name: str) -> Any:
    try:
        return field.clean(request.POST.get(name))
    except forms.ValidationError:
        raise BadRequest from None
