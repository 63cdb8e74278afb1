"""Who is at this browser. It is one signed cookie: reading it costs no query.

It names at most one code holder of each kind, the latest first. The server stores no link between
them, so a manager who also has a seat stays anonymous.
"""

import time
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.apps import apps
from django.core import signing
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.csrf import rotate_token

from arena.games.plain_sql import read_seat
from arena.models import Learner, Seat
from arena.models.holders import CodeHolder
from arena.web.sign_in.activity import MINUTE, PIN_AFTER, is_activity, is_poll
from common.web.cookies import drop_cookie, private_cookie

COOKIE = "arena_pupil"
CODE_COOKIE = "arena_code"
REQUEST_COOKIE = "arena_request"
TYPE_COOKIE = "arena_type"
LANGUAGE_COOKIE = "arena_language"
PERSONAL_LIFETIME = 300 * 24 * 60 * MINUTE
SEAT = Seat._meta.label_lower


class Identity(NamedTuple):
    holder_id: int
    key_version: int
    game_slug: str  # A seat's.
    is_personal: bool  # Nobody else uses this device.
    seen_at: int
    kind: str = SEAT
    is_confined: bool = False  # It came in on a teacher's word, which opens one seat.
    proved_at: int = 0  # When a code, a PIN or a password was last given.

    @property
    def is_vouched_for(self) -> bool:
        """Sure enough to be given a new code, which would open their profile for good."""
        return self.is_personal or time.time() - self.proved_at <= PIN_AFTER

    @property
    def is_paused(self) -> bool:
        """Somebody else may have sat down."""
        return not self.is_personal and time.time() - self.seen_at > PIN_AFTER

    @property
    def label(self) -> str:
        return f"{self.kind}:{self.holder_id}"

    @property
    def key(self) -> Q:
        return Q(pk=self.holder_id, key_version=self.key_version)

    def holder(self) -> CodeHolder | None:
        model: type[CodeHolder] = apps.get_model(self.kind)
        return model.openable().filter(self.key).first()


class SeatIdentity(Identity):
    def own_seat(self) -> QuerySet[Seat]:
        return Seat.objects.filter(self.key)

    def seats(self) -> QuerySet[Seat]:
        """Its own seat and, if that one opens the profile, the learner's others."""
        return Seat.objects.filter(self.key | Q(learner__in=self.profile_seat().values("learner")))

    def profile_seat(self) -> QuerySet[Seat]:
        """Its own seat, if that one opens the profile."""
        seats = self.own_seat().filter(opens_profile=True)
        return seats.none() if self.is_confined else seats

    def playable_seats(self) -> QuerySet[Seat]:
        """A seat whose code a teacher has reissued opens to that code alone."""
        return self.seats().filter(Q(pk=self.holder_id) | Q(opens_profile=True))

    def seat_in(self, slug: str) -> QuerySet[Seat]:
        if slug == self.game_slug:
            return self.own_seat()
        playable = self.playable_seats().values("pk")
        is_opened = Q(pk__in=playable) | Q(parent__in=playable, parent__status=Seat.Status.ACTIVE)
        return Seat.objects.filter(is_opened, game__slug=slug)

    def find_seat(self, slug: str) -> Seat | None:
        """`seat_in`, with its game and team."""
        if slug == self.game_slug:
            seat = read_seat(self.holder_id)
            return seat if seat and seat.key_version == self.key_version else None
        return self.seat_in(slug).select_related("game", "team").first()

    def learner(self) -> Learner | None:
        seat = self.profile_seat().select_related("learner").first()
        return seat.learner if seat else None


def identities(request: HttpRequest) -> tuple[Identity, ...]:
    cookie = request.COOKIES.get(COOKIE)
    try:
        return _unsigned(cookie) if cookie else ()
    except signing.BadSignature:
        return ()


def identity_of(request: HttpRequest) -> SeatIdentity | None:
    for identity in identities(request):
        if isinstance(identity, SeatIdentity):
            return identity
    return None


def identity_as(request: HttpRequest, model: type[CodeHolder]) -> Identity | None:
    return next((x for x in identities(request) if x.kind == model._meta.label_lower), None)


@lru_cache(maxsize=4096)  # A browser sends the same one for a minute. Forgeries are not kept.
def _unsigned(cookie: str) -> tuple[Identity, ...]:
    read = (Identity(*signing.loads(part, salt=COOKIE)) for part in cookie.split("|"))
    return tuple(SeatIdentity(*each) if each.kind == SEAT else each for each in read)


def sign_in(
    request: HttpRequest,
    response: HttpResponseBase,
    holder: CodeHolder,
    *,
    is_personal: bool,
    is_same_person: bool = False,
    is_confined: bool = False,
    is_proved: bool = True,
) -> None:
    """Holders of other kinds stay if the device is theirs, or if they are the same person."""
    slug = holder.game.slug if isinstance(holder, Seat) else ""
    kind, now = holder._meta.label_lower, int(time.time())
    new = Identity(holder.pk, holder.key_version, slug, is_personal, now, kind, is_confined)
    new = new._replace(proved_at=now) if is_proved else new
    others = [each for each in identities(request) if each.kind != kind]
    _store(response, [new, *(each for each in others if each.is_personal or is_same_person)])


def keep_alive(request: HttpRequest, response: HttpResponseBase, identity: Identity) -> None:
    """After each page that `identity` has opened."""
    if COOKIE in response.cookies:
        return
    now, has_code = int(time.time()), request.COOKIES.get(CODE_COOKIE)
    if (has_code or now - identity.seen_at > MINUTE) and is_activity(request):
        if has_code and not is_poll(request) and not is_arrival_page(request):
            drop_cookie(response, CODE_COOKIE)
        seen = identity._replace(seen_at=now)
        _store(response, [seen if each == identity else each for each in identities(request)])


def sign_out(request: HttpRequest, response: HttpResponseBase) -> None:
    rotate_token(request)  # No form of the last person's can be sent again.
    for name in (COOKIE, CODE_COOKIE, REQUEST_COOKIE, TYPE_COOKIE, LANGUAGE_COOKIE):
        drop_cookie(response, name)


def mark_arrival(response: HttpResponseBase, new_code: str = "") -> None:
    """The page that `response` leads to is trusted without proof, until another one is opened.

    The server keeps only a digest, so the browser holds a new code while it is written down.
    """
    response.set_signed_cookie(
        CODE_COOKIE, f"{new_code}|{response['Location']}", **private_cookie()
    )


def is_arrival_page(request: HttpRequest) -> bool:
    return _arrival(request)[1] == request.get_full_path()


def handed_code(request: HttpRequest, holder: CodeHolder) -> str:
    """The holder's code, on the page where they have just received it."""
    code, page = _arrival(request)
    return code if page == request.get_full_path() and holder.has_code(code) else ""


def _arrival(request: HttpRequest) -> tuple[str, str]:
    code, _, page = str(request.get_signed_cookie(CODE_COOKIE, "", max_age=PIN_AFTER)).partition(
        "|"
    )
    return code, page


def _store(response: HttpResponseBase, held: Iterable[Identity]) -> None:
    held = list(held)
    response.set_cookie(
        COOKIE,
        "|".join(signing.dumps(each, salt=COOKIE) for each in held),
        max_age=PERSONAL_LIFETIME if any(each.is_personal for each in held) else None,
        **private_cookie(),
    )
