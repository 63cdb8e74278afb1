"""Personal codes and PINs. Only their digests are stored."""

import logging
import re
from datetime import timedelta

from django.apps import apps
from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity import codes
from arena.games.locking import lock_game
from arena.models import Seat
from arena.models.holders import CodeHolder, digest_of_pin
from common.refusals import RefusedError
from common.throttle import Throttle

log = logging.getLogger(__name__)

PIN_LENGTH = 4
WRONG_PINS = Throttle("pin", 5, timedelta(minutes=15), gettext_lazy("Trop d’essais erronés."))


def derived_code(seed: str) -> str:
    """The same for the same seed, so that a form sent twice finds what it has already made."""
    digest = salted_hmac("personal-code", seed, algorithm="sha256").digest()
    return codes.code_from(digest, codes.RECOVERY_CODE_LENGTH)


def holder_with(code: str) -> CodeHolder | None:
    if len(code) != codes.RECOVERY_CODE_LENGTH:
        return None
    kinds = (model for model in apps.get_models() if issubclass(model, CodeHolder))
    return next(filter(None, (kind.with_code(code) for kind in kinds)), None)


def first_pin(code: str) -> str:
    """The PIN that comes with a recovery code, until its owner picks another."""
    number = int(salted_hmac("first-pin", code, algorithm="sha256").hexdigest(), 16)
    return str(number % 10**PIN_LENGTH).zfill(PIN_LENGTH)


def digests_of(code: str) -> tuple[str, str]:
    """The code's, and its first PIN's."""
    digest = Seat.digest_of(code)
    return digest, digest_of_pin(digest, first_pin(code))


def set_code(seat: Seat, code: str) -> None:
    seat.recovery_digest, seat.pin_digest = digests_of(code)


def check_proof(holder: CodeHolder, typed: str) -> bool:
    """Takes the PIN or the code. Tells whether that opens as much as the code does."""
    typed = codes.normalise(typed)
    with transaction.atomic():
        # Or guesses sent together would all pass the limit.
        type(holder)._default_manager.select_for_update().filter(pk=holder.pk).exists()
        if holder.has_code(typed):  # Too long to guess, so no joker's wrong PINs shut it out.
            return True
        WRONG_PINS.check(holder.label)
        if holder.has_pin(typed):
            return not isinstance(holder, Seat) or holder.pin_opens_profile
        WRONG_PINS.count(holder.label)
    if not holder.has_a_pin:
        raise RefusedError(_("Ce n’est pas le code de cet espace."))
    raise RefusedError(_("Ce n’est pas le PIN de %(holder)s.") % {"holder": holder})


def checked_pin(typed: str) -> str:
    pin = "".join(typed.split())
    if not re.fullmatch(rf"[0-9]{{{PIN_LENGTH}}}", pin):
        raise RefusedError(
            _("Un PIN compte exactement %(pin_length)s chiffres.") % {"pin_length": PIN_LENGTH}
        )
    return pin


def change_pin(seat: Seat, pin: str) -> None:
    """For whoever holds the seat's code."""
    digest = digest_of_pin(seat.recovery_digest, checked_pin(pin))
    same_code = Seat.objects.filter(pk=seat.pk, key_version=seat.key_version)
    same_code.update(pin_digest=digest, pin_opens_profile=True)


@transaction.atomic
def reissue_code(game_id: int, seat_id: int) -> str:
    code = codes.new_code(codes.RECOVERY_CODE_LENGTH)
    replace_code(lock_game(game_id).seats.get(pk=seat_id), *digests_of(code))
    return code


def replace_code(seat: Seat, digest: str, pin_digest: str) -> None:
    """On a teacher's word, so the code opens this seat alone, never the learner's profile.

    The caller holds the game's lock.
    """
    seat.recovery_digest, seat.opens_profile = digest, False
    seat.key_version += 1
    replace_pin(seat, pin_digest)
    log.info("seat %s has a new code", seat.pk)


def replace_pin(seat: Seat, pin_digest: str) -> None:
    """On a teacher's word too. The caller holds the game's lock."""
    seat.pin_digest, seat.pin_opens_profile = pin_digest, False
    seat.save()
    seat.code_requests.all().delete()
    WRONG_PINS.clear(seat.label)
