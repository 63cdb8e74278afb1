"""A pupil who has lost their code or PIN asks for another, and the teacher says whether it is them.

The new one stays in the pupil's browser, so nobody has to dictate it.
"""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity.blocked_joins import note_blocked
from arena.games.identity.credentials import checked_pin, replace_code, replace_pin
from arena.games.locking import announce, lock_game
from arena.games.seats.claims import seats_around
from arena.models import CodeRequest, Game, Seat
from arena.models.holders import digest_of_pin
from common.names import in_any_order
from common.refusals import RefusedError
from common.throttle import Throttle

log = logging.getLogger(__name__)

OPEN_FOR = timedelta(minutes=20)
MOST_FOR_A_SEAT = 3
UNKNOWN_NAMES = Throttle(
    "name",
    100,
    timedelta(minutes=10),
    gettext_lazy(
        "Trop de noms inconnus ont été saisis\u00a0: scannez le QR code de votre classe, ou "
        "prévenez votre professeur."
    ),
)


def takes_requests(game: Game) -> bool:
    """Locking the door also stops a joker from filling the teacher's screen."""
    return takes_pin_requests(game) and not game.is_locked


def takes_pin_requests(game: Game) -> bool:
    """These come from a browser that is already in the game."""
    return game.teacher_id is not None and not game.is_archived


def open_requests() -> QuerySet[CodeRequest]:
    recent = CodeRequest.objects.filter(asked_at__gt=timezone.now() - OPEN_FOR)
    return recent.exclude(seat__status=Seat.Status.REMOVED)


def request_for(code: str) -> CodeRequest | None:
    requests = open_requests().filter(recovery_digest=Seat.digest_of(code))
    return requests.select_related("seat__game").first()


def seat_named(game: Game, name: str, *, is_expected: bool = False) -> Seat:
    """A week later, nobody knows whether they had given their surname.

    No throttle stops a pupil who `is_expected`.
    """
    if not is_expected and UNKNOWN_NAMES.is_reached(game.pk):
        note_blocked(game)
        UNKNOWN_NAMES.check(game.pk)
    typed = set(in_any_order(name))
    seats = seats_around(game).exclude(status=Seat.Status.REMOVED)
    words = {seat: set(in_any_order(seat.name)) for seat in seats}
    found = [seat for seat, own in words.items() if own == typed]
    found = found or [seat for seat, own in words.items() if own < typed or own > typed]
    if len(found) == 1:
        return found[0]
    if not is_expected:
        UNKNOWN_NAMES.count(game.pk)
        if UNKNOWN_NAMES.is_reached(game.pk):
            note_blocked(game)
    raise RefusedError(
        (
            _("Plusieurs élèves portent ce nom dans cette partie.")
            if found
            else _("Personne ne porte ce nom dans cette partie.")
        )
        + " "
        + _("Saisissez-le comme il s’affiche chez votre professeur.")
    )


@transaction.atomic
def file_request(
    game_id: int, seat_id: int, code: str, pin: str, *, keeps_code: bool = False
) -> CodeRequest:
    """Until it is granted, nothing changes. With `keeps_code`, `code` only names the request."""
    game = lock_game(game_id)
    if not (takes_pin_requests(game) if keeps_code else takes_requests(game)):
        raise RefusedError(
            _(
                "Les entrées de cette partie sont fermées\u00a0: voyez votre professeur, qui peut "
                "vous donner un nouveau code."
            )
        )
    seat, digest = game.seats.get(pk=seat_id), Seat.digest_of(code)
    pin_digest = digest_of_pin(seat.recovery_digest if keeps_code else digest, checked_pin(pin))
    if repeated := CodeRequest.objects.filter(recovery_digest=digest).first():
        return repeated
    if open_requests().filter(seat=seat_id).count() >= MOST_FOR_A_SEAT:
        raise RefusedError(_("Des demandes attendent déjà à ce nom\u00a0: voyez votre professeur."))
    announce(game)
    log.info("seat %s asked for a new %s", seat_id, "PIN" if keeps_code else "code")
    return seat.code_requests.create(
        recovery_digest=digest, pin_digest=pin_digest, keeps_code=keeps_code
    )


@transaction.atomic
def grant_request(game_id: int, request_id: int) -> None:
    game = lock_game(game_id)
    if not (asked := CodeRequest.objects.filter(pk=request_id, seat__game=game).first()):
        return
    if not open_requests().contains(asked):
        raise RefusedError(
            _("La demande de %(seat)s a expiré\u00a0: il faut la refaire.") % {"seat": asked.seat}
        )
    if asked.keeps_code:
        replace_pin(asked.seat, asked.pin_digest)
    else:
        replace_code(asked.seat, asked.recovery_digest, asked.pin_digest)
    announce(game)


@transaction.atomic
def refuse_requests(game_id: int, request_ids: Collection[int]) -> None:
    game = lock_game(game_id)
    CodeRequest.objects.filter(pk__in=request_ids, seat__game=game).delete()
    announce(game)


def discard_old_requests() -> None:
    CodeRequest.objects.filter(asked_at__lte=timezone.now() - OPEN_FOR).delete()
