"""Forms in which a personal code or a PIN is typed.

A POST that is answered with a page stays in the browser's history, and the next person can send it
again. So these are always answered with a redirect, even when they are refused.
"""

from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.languages import Text
from common.web.cookies import drop_cookie, private_cookie

COOKIE = "arena_refusal"
REDIRECT_SECONDS = 30
LONGEST_VALUE = 80  # A cookie holds 4 KB.


class PinInput(forms.TextInput):
    """Not a password field: a shared browser would offer to remember it."""

    def format_value(self, value: Any) -> None:
        return None


def pin_field(label: Text, help_text: Text = "") -> forms.CharField:
    widget = PinInput({"inputmode": "numeric", "autocomplete": "off", "class": "pin-input"})
    return forms.CharField(label=label, max_length=40, widget=widget, help_text=help_text)


def render_secret_form(
    request: HttpRequest, template: str, context: dict[str, Any], address: str = ""
) -> HttpResponse:
    """`render`, for a page whose `form` takes a secret. A refused one is shown, once, by a GET of
    `address`, which is the request's own by default."""
    form: forms.Form = context["form"]
    if form.is_bound:
        return _redirect_refused(form, address or request.get_full_path())
    typed, errors = _refusal(request)
    form.initial, form.cleaned_data = {**form.initial, **typed}, {}
    for name, messages in errors.items():
        form.add_error(name if name in form.fields else None, messages)
    response = render(request, template, context)
    if request.COOKIES.get(COOKIE):
        drop_cookie(response, COOKIE)
    return response


def _redirect_refused(form: forms.Form, address: str) -> HttpResponse:
    typed = {
        name: form.data[name][:LONGEST_VALUE]
        for name, field in form.fields.items()
        if name in form.data and not isinstance(field.widget, PinInput)
    }
    errors = {name: [str(text)[:400] for text in texts] for name, texts in form.errors.items()}
    response = redirect(address)
    refusal = signing.dumps([address, typed, errors], salt=COOKIE, compress=True)
    response.set_cookie(COOKIE, refusal, REDIRECT_SECONDS, **private_cookie())
    return response


def _refusal(request: HttpRequest) -> tuple[dict[str, str], dict[str, Any]]:
    try:
        cookie = request.COOKIES.get(COOKIE, "")
        address, typed, errors = signing.loads(cookie, salt=COOKIE, max_age=REDIRECT_SECONDS)
    except signing.BadSignature:
        return {}, {}
    return (typed, errors) if address == request.get_full_path() else ({}, {})
