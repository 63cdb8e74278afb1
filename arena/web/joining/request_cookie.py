"""What the browser of a pupil keeps of their request to the teacher."""

from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from arena.games.identity.credentials import derived_code
from arena.web.sign_in.activity import MINUTE
from arena.web.sign_in.identity import REQUEST_COOKIE
from common.web.cookies import private_cookie

KEPT_FOR = 120 * MINUTE


class Ticket(NamedTuple):
    """On a shared computer, it opens nothing without the PIN."""

    seed: str  # Of the code asked for.
    seat_id: int
    pin_digest: str
    is_personal: bool
    asked_at: int
    is_seen: bool = False

    @property
    def code(self) -> str:
        return derived_code(self.seed)

    @property
    def watch(self) -> str:
        """Only the page drawn as the request is made knows it, so only that one needs no PIN."""
        return salted_hmac("watch", self.seed, algorithm="sha256").hexdigest()[:20]


def ticket_of(request: HttpRequest) -> Ticket | None:
    try:
        cookie = request.COOKIES.get(REQUEST_COOKIE, "")
        return Ticket(*signing.loads(cookie, salt=REQUEST_COOKIE, max_age=KEPT_FOR))
    except signing.BadSignature:
        return None


def keep_ticket(response: HttpResponse, ticket: Ticket) -> HttpResponse:
    signed = signing.dumps(ticket, salt=REQUEST_COOKIE)
    response.set_cookie(REQUEST_COOKIE, signed, KEPT_FOR, **private_cookie())
    return response
