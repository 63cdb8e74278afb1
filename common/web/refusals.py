from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from common.refusals import RefusedError


@contextmanager
def refusal_as_message(request: HttpRequest, *, is_partial: bool = False) -> Iterator[None]:
    """The page adds that nothing was sent, unless the rest of the form has done its work."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal), extra_tags="partial" if is_partial else "")


@contextmanager
def refusal_in_form(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """At the field that the refusal names, else at `field`, else above the form."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(refusal.field or field, str(refusal))
