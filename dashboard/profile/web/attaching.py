"""Giving a guest's profile to an account."""

import logging

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from arena.games.identity.codes import normalise
from arena.games.identity.credentials import holder_with
from arena.games.teaching import taught_games
from arena.models import Learner, Seat
from arena.web.sign_in.login import IS_PUPILS
from common.db.relations import rows_pointing_to
from common.refusals import RefusedError
from competition.championship.models import Member
from licensing.models import User
from licensing.web.access import account_of

log = logging.getLogger(__name__)


def learner_of(request: HttpRequest) -> Learner | None:
    """The profile of the account that is signed in."""
    if not request.user.is_authenticated:
        return None
    return Learner.objects.filter(user=request.user.pk).first()


def is_staff(user: User) -> bool:
    return bool(user.institution_id) or taught_games(user).exists()


def note_pupil(request: HttpRequest) -> None:
    """A pupil's session pauses as soon as a seat does, and ends when another pupil comes in."""
    if IS_PUPILS not in request.session:
        request.session[IS_PUPILS] = not is_staff(account_of(request))


def is_own_code(learner: Learner, code: str) -> bool:
    holder = holder_with(normalise(code))
    return isinstance(holder, Seat | Member) and holder.opens_profile and holder.learner == learner


@transaction.atomic
def attach_profile(learner_id: int, user: User, code: str) -> None:
    """It takes the pupil's own code, or a passer-by could make an open profile theirs for good.

    If the account has a profile already, the two become one."""
    User.objects.select_for_update().get(pk=user.pk)
    guest = Learner.objects.select_for_update().filter(pk=learner_id).first()
    if not guest or guest.user_id == user.pk:
        return
    if guest.user_id:
        raise RefusedError(_("Ce profil est déjà rattaché à un autre compte."))
    if not is_own_code(guest, code):
        raise RefusedError(_("Ce n’est pas un code personnel de %(guest)s.") % {"guest": guest})
    if owned := Learner.objects.filter(user=user).first():
        _merge(guest, owned)
    else:
        guest.user = user
        guest.save(update_fields=["user"])
    log.info("learner %s attached to user %s", learner_id, user.pk)


def _merge(guest: Learner, owned: Learner) -> None:
    try:
        for key, rows in rows_pointing_to(guest):
            rows.update(**{key.name: owned})
    except IntegrityError:
        raise RefusedError(
            _("Ces deux profils ont joué la même partie\u00a0: ils ne peuvent pas être réunis.")
        ) from None
    guest.delete()
