"""A form sent after a pause waits while its sender proves who they are, so nothing is lost."""

import re
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from arena.models import HeldForm

HELD_FOR = timedelta(hours=1)
MOST_CHARACTERS = 200_000
SECRET_FIELD = re.compile(r"^(code|pin)$|password|secret")


def hold_form(request: HttpRequest, sender: str) -> bool:
    """Each sender has one at most. Tells whether there was a form to hold."""
    fields = [(name, value) for name, values in request.POST.lists() for value in values]
    fields = [(name, value) for name, value in fields if name != "csrfmiddlewaretoken"]
    texts = "".join(name + value for name, value in fields)
    is_storable = len(texts) <= MOST_CHARACTERS and "\0" not in texts and not request.FILES
    has_secret = any(SECRET_FIELD.search(name) for name, _ in fields)
    if request.method != "POST" or has_secret or not is_storable:
        return False
    held = {"action": request.get_full_path(), "fields": fields}
    HeldForm.objects.update_or_create(sender=sender, defaults=held)
    return True


def held_form(sender: str) -> HeldForm | None:
    return HeldForm.objects.filter(sender=sender, held_at__gt=timezone.now() - HELD_FOR).first()


def discard_old_forms() -> None:
    HeldForm.objects.filter(held_at__lte=timezone.now() - HELD_FOR).delete()
