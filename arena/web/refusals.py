from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from licensing.refusal import RefusedError


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


@contextmanager
def refusal_in_form(form: BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        form.add_error(field, str(refusal))
