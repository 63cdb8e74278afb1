"""A form sent after a pause waits while its sender proves who they are, so nothing is lost."""

from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest

from arena.web.activity import MINUTE

HELD_FOR = 60 * MINUTE
MOST_BYTES = 200_000
SECRET_FIELDS = ("code", "pin", "password")


class HeldForm(NamedTuple):
    action: str
    fields: list[tuple[str, str]]


def hold_form(request: HttpRequest, sender: str) -> bool:
    """Each sender has one at most. Tells whether there was a form to hold."""
    fields = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = [(name, value) for name, value in fields if name != "csrfmiddlewaretoken"]
    has_secret = any(name.removeprefix("old").rstrip("12") in SECRET_FIELDS for name, _ in fields)
    is_too_big = sum(len(name) + len(value) for name, value in fields) > MOST_BYTES
    if request.method != "POST" or request.FILES or has_secret or is_too_big:
        return False
    cache.set(_key(sender), (request.get_full_path(), fields), HELD_FOR)
    return True


def held_form(sender: str) -> HeldForm | None:
    held = cache.get(_key(sender))
    return HeldForm(*held) if held else None


def discard_form(sender: str) -> None:
    cache.delete(_key(sender))


def _key(sender: str) -> str:
    return f"held-form:{sender}"
