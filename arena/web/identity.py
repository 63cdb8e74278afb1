"""Which pupil is at this browser. It is a signed cookie: reading it costs no query."""

import time
from functools import lru_cache
from typing import NamedTuple

from django.core import signing
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from arena.models import Learner, Seat
from arena.models.compiled import compiled
from arena.web.cookies import private_cookie

COOKIE = "arena_pupil"
CODE_COOKIE = "arena_code"
MINUTE = 60
# On a shared computer, a pause this long may mean that somebody else has sat down.
ASK_AFTER = 15 * MINUTE
PIN_AFTER = 120 * MINUTE
PERSONAL_LIFETIME = 300 * 24 * 60 * MINUTE
CODE_SHOWN_FOR = 30 * MINUTE


def seat_of_key(seat_id: int, key_version: int) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=seat_id, key_version=key_version)


@compiled
def _seat_with_game(seat_id: int, key_version: int) -> QuerySet[Seat]:
    return seat_of_key(seat_id, key_version).select_related("game", "team")


class Identity(NamedTuple):
    seat_id: int
    key_version: int
    game_slug: str
    is_personal: bool  # Nobody else uses this device.
    seen_at: int

    @property
    def idle(self) -> float:
        return 0 if self.is_personal else time.time() - self.seen_at

    def own_seat(self) -> QuerySet[Seat]:
        return seat_of_key(self.seat_id, self.key_version)

    def seats(self) -> QuerySet[Seat]:
        """Its own seat and, if that one opens the profile, the learner's others."""
        learner = self.own_seat().filter(opens_profile=True).values("learner")
        own = Q(pk=self.seat_id, key_version=self.key_version)
        return Seat.objects.filter(own | Q(learner__in=learner))

    def playable_seats(self) -> QuerySet[Seat]:
        """A seat whose code a teacher has reissued opens to that code alone."""
        return self.seats().filter(Q(pk=self.seat_id) | Q(opens_profile=True))

    def seat_in(self, slug: str) -> QuerySet[Seat]:
        if slug == self.game_slug:
            return self.own_seat()
        return self.playable_seats().filter(game__slug=slug)

    def find_seat(self, slug: str) -> Seat | None:
        """`seat_in`, with its game and team."""
        if slug == self.game_slug:
            return next(iter(_seat_with_game(self.seat_id, self.key_version)), None)
        return self.seat_in(slug).select_related("game", "team").first()

    def learner(self) -> Learner | None:
        seat = self.own_seat().filter(opens_profile=True).select_related("learner").first()
        return seat.learner if seat else None


def identity_of(request: HttpRequest) -> Identity | None:
    try:
        return _unsigned(request.COOKIES.get(COOKIE, ""))
    except signing.BadSignature:
        return None


@lru_cache(maxsize=4096)  # A browser sends the same one for a minute. Forgeries are not kept.
def _unsigned(cookie: str) -> Identity:
    return Identity(*signing.loads(cookie, salt=COOKIE))


def sign_in(response: HttpResponseBase, seat: Seat, *, is_personal: bool) -> None:
    _store(response, Identity(seat.pk, seat.key_version, seat.game.slug, is_personal, 0))


def keep_alive(response: HttpResponseBase, identity: Identity) -> None:
    if COOKIE not in response.cookies and time.time() - identity.seen_at > MINUTE:
        _store(response, identity)


def sign_out(response: HttpResponseBase) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")
    response.delete_cookie(CODE_COOKIE, samesite="Lax")


def hand_over_code(response: HttpResponseBase, code: str) -> None:
    """The server keeps only a digest, so the browser holds a new code while it is written down."""
    response.set_signed_cookie(CODE_COOKIE, code, **private_cookie())


def handed_code(request: HttpRequest) -> str:
    return str(request.get_signed_cookie(CODE_COOKIE, "", max_age=CODE_SHOWN_FOR))


def _store(response: HttpResponseBase, identity: Identity) -> None:
    response.set_cookie(
        COOKIE,
        signing.dumps(identity._replace(seen_at=int(time.time())), salt=COOKIE),
        max_age=PERSONAL_LIFETIME if identity.is_personal else None,
        **private_cookie(),
    )
