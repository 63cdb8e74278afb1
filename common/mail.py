"""Mail is optional. Whoever offers to send some asks `can_send_mail` first."""

import logging
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from common.classroom import door
from common.languages import LANGUAGES, Text, language, speaking
from common.refusals import RefusedError

log = logging.getLogger(__name__)

BETWEEN_LANGUAGES = "\n\n* * *\n\n"


def can_send_mail() -> bool:
    return bool(settings.EMAIL_HOST)


def site_address(request: HttpRequest) -> str:
    """The one that other people can reach. The sender's own may be `localhost`."""
    known: str = settings.ARENA_PUBLIC_URL or settings.ARENA_LAN_URL or door().url
    return known or request.build_absolute_uri("/").rstrip("/")


def send_letter(
    to: str, subject: Text, template: str, context: dict[str, Any], *, reads: str = ""
) -> None:
    """In the language that the recipient `reads`. If nobody knows it, in each one, the sender's
    first. The `subject` must be lazy."""
    subjects, letters = [], []
    for code in [reads] if reads else dict.fromkeys([language(), *LANGUAGES]):
        with speaking(code):
            subjects.append(_("Business Arena\u00a0: %(subject)s") % {"subject": subject})
            letters.append(render_to_string(template, context))
    try:
        send_mail(subjects[0], BETWEEN_LANGUAGES.join(dict.fromkeys(letters)), None, [to])
    except (OSError, UnicodeError) as error:  # Python sends no password that has an accent.
        log.error("mail was not sent: %s", type(error).__name__)
        raise RefusedError(
            _("L’e-mail n’a pas pu partir\u00a0: la messagerie l’a refusé ou ne répond pas.")
        ) from None
