from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.refusals import RefusedError

View = Callable[..., HttpResponse]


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


def action(guard: Callable[[View], View], back: str) -> Callable[[Callable[..., None]], View]:
    """Makes a button's view: a POST that shows any refusal, then goes to the page named `back`.

    `guard` turns the URL's `slug` into a game or a championship, which `back` also takes.
    """

    def decorate(change: Callable[..., None]) -> View:
        @wraps(change)
        def view(request: HttpRequest, subject: Any, **parameters: Any) -> HttpResponse:
            with refusal_as_message(request):
                change(request, subject, **parameters)
            return redirect(back, subject.slug)

        return require_POST(guard(view))

    return decorate
