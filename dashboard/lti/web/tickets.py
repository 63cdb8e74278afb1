"""What a checked launch is exchanged for, to leave the platform's frame. It opens once."""

import secrets
from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.refusals import RefusedError
from common.web.cookies import private_cookie
from dashboard.lti.claims import Launch
from dashboard.lti.launching import ALREADY_USED, EXPIRED, OTHER_BROWSER, is_spent, spend
from dashboard.lti.models import Platform

COOKIE = "arena_lti"
TICKET_SECONDS = 15 * 60


class Ticket(NamedTuple):
    platform_id: int
    subject: str
    name: str
    is_teacher: bool
    link_id: int | None
    page: str  # Where a teacher goes from the picker.
    nonce: str

    @property
    def platform(self) -> Platform:
        if platform := Platform.objects.filter(pk=self.platform_id).first():
            return platform
        raise RefusedError(EXPIRED)

    def use(self) -> None:
        if not spend(self.nonce, TICKET_SECONDS):
            raise RefusedError(ALREADY_USED)


def new_ticket(
    platform: Platform, launch: Launch, *, link_id: int | None = None, page: str = ""
) -> str:
    person = launch.subject, launch.full_name, launch.is_teacher
    ticket = Ticket(platform.pk, *person, link_id, page, secrets.token_hex(16))
    return signing.dumps(ticket, salt=COOKIE)


def hand_over(ticket: str) -> HttpResponse:
    """Through a GET, since the browser keeps its other cookies from another site's POST."""
    response = redirect("lti:enter")
    response.set_cookie(COOKIE, ticket, **private_cookie())
    return response


def ticket_of(request: HttpRequest) -> Ticket:
    return read_ticket(request.COOKIES.get(COOKIE, ""))


def read_ticket(text: str) -> Ticket:
    try:
        ticket = Ticket(*signing.loads(text, salt=COOKIE, max_age=TICKET_SECONDS))
    except signing.BadSignature:
        raise RefusedError(EXPIRED) from None
    if is_spent(ticket.nonce):
        raise RefusedError(ALREADY_USED)
    return ticket


def check_is_from_our_page(request: HttpRequest) -> None:
    """A frame has no cookie, and so no CSRF token. Browsers say which site sent a form."""
    if request.headers.get("Sec-Fetch-Site") != "same-origin":
        raise RefusedError(OTHER_BROWSER)
