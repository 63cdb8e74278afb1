"""A seat's recovery code and PIN. Only their digests are stored."""

import hashlib
import logging
import re
from datetime import timedelta

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from arena.games import codes
from arena.games.locking import lock_game
from arena.models import Seat
from licensing.refusal import RefusedError
from licensing.throttle import Throttle

log = logging.getLogger(__name__)

PIN_LENGTH = 4
WRONG_PINS = Throttle("pin", 5, timedelta(minutes=15), "Trop de PIN erronés pour ce nom.")


def recovery_digest(code: str) -> str:
    # Not keyed: a pupil's code must outlive a change of the server's secret key.
    return hashlib.sha256(f"recovery:{code}".encode()).hexdigest()


def first_pin(code: str) -> str:
    """The PIN that comes with a recovery code, until its owner picks another."""
    number = int(salted_hmac("first-pin", code, algorithm="sha256").hexdigest(), 16)
    return str(number % 10**PIN_LENGTH).zfill(PIN_LENGTH)


def digests_of(code: str) -> tuple[str, str]:
    """The code's, and its first PIN's."""
    digest = recovery_digest(code)
    return digest, _pin_digest(digest, first_pin(code))


def set_code(seat: Seat, code: str) -> None:
    seat.recovery_digest, seat.pin_digest = digests_of(code)


def has_pin(seat: Seat, pin: str) -> bool:
    typed = _pin_digest(seat.recovery_digest, "".join(pin.split()))
    return constant_time_compare(seat.pin_digest, typed)


def check_pin(seat: Seat, pin: str) -> None:
    with transaction.atomic():
        lock_game(seat.game_id)  # Or guesses sent together would all pass the limit.
        WRONG_PINS.check(seat.pk)
        if has_pin(seat, pin):
            return
        WRONG_PINS.count(seat.pk)
    raise RefusedError(f"Ce n’est pas le PIN de {seat.name}.")


def change_pin(seat: Seat, pin: str) -> None:
    pin = "".join(pin.split())
    if not re.fullmatch(rf"[0-9]{{{PIN_LENGTH}}}", pin):
        raise RefusedError(f"Un PIN compte exactement {PIN_LENGTH} chiffres.")
    same_code = Seat.objects.filter(pk=seat.pk, key_version=seat.key_version)
    same_code.update(pin_digest=_pin_digest(seat.recovery_digest, pin))


@transaction.atomic
def reissue_code(game_id: int, seat_id: int) -> str:
    code = codes.new_code(codes.RECOVERY_CODE_LENGTH)
    replace_code(lock_game(game_id).seats.get(pk=seat_id), *digests_of(code))
    return code


def replace_code(seat: Seat, digest: str, pin_digest: str) -> None:
    """On a teacher's word, so the code opens this seat alone, never the learner's profile.

    The caller holds the game's lock.
    """
    seat.recovery_digest, seat.pin_digest = digest, pin_digest
    seat.opens_profile = False
    seat.key_version += 1
    seat.save()
    seat.code_requests.all().delete()
    WRONG_PINS.clear(seat.pk)
    log.info("seat %s has a new code", seat.pk)


def _pin_digest(code_digest: str, pin: str) -> str:
    # Keyed: ten thousand PINs would not resist a stolen database for a second.
    return salted_hmac("pin", f"{code_digest}:{pin}", algorithm="sha256").hexdigest()
