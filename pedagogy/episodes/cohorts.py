"""A cohort and its two links."""

import hashlib
import logging
import secrets
from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Greatest
from django.urls import reverse
from django.utils.translation import gettext as _

from common.numbers import number
from common.refusals import RefusedError
from pedagogy.episodes.models import LONGEST_NAME, MOST_PLACES, Cohort
from pedagogy.episodes.tallies import GROUP

log = logging.getLogger(__name__)

KEY_PARAMETER = "cle"


class Links(NamedTuple):
    """Paths. The animator's cannot be had again: only its digest is stored."""

    cohort: Cohort
    invitation: str
    animator: str


def digest_of(secret: str) -> str:
    # Not keyed: a link or a code must outlive a change of the server's secret key.
    return hashlib.sha256(f"episodes:{secret}".encode()).hexdigest()


def create_cohort(name: str, slug: str = "", places: int | None = None) -> Links:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise RefusedError(
            _("Le nom d’une cohorte compte de 1 à %(longest_name)s caractères.")
            % {"longest_name": LONGEST_NAME}
        )
    places = MOST_PLACES if places is None else places
    if not GROUP <= places <= MOST_PLACES:
        raise RefusedError(
            _("Une cohorte compte de %(group)s à %(most_places)s places.")
            % {"group": GROUP, "most_places": number(MOST_PLACES)}
        )
    key = _new_secret()
    cohort = Cohort.objects.create(
        slug=slug or secrets.token_hex(6),
        name=name,
        places=places,
        invitation=_new_secret(),
        animator_digest=digest_of(key),
    )
    log.info("cohort %s created", cohort.pk)
    return _links(cohort, key)


def renew_animator_link(cohort: Cohort) -> Links:
    key = _new_secret()
    cohort.animator_digest = digest_of(key)
    cohort.save(update_fields=["animator_digest"])
    log.info("cohort %s has a new animator link", cohort.pk)
    return _links(cohort, key)


def renew_invitation(cohort: Cohort) -> None:
    """Managers who have already joined keep their place."""
    cohort.invitation = _new_secret()
    cohort.save(update_fields=["invitation"])
    log.info("cohort %s has a new invitation", cohort.pk)


def add_place(cohort: Cohort) -> None:
    """For a newcomer, or a manager who lost their code. A second click adds no second place."""
    Cohort.objects.filter(pk=cohort.pk).update(places=Greatest("places", F("enrolments") + 1))
    log.info("cohort %s has a free place", cohort.pk)


def invitation_path(cohort: Cohort) -> str:
    return reverse("episodes:invitation", args=[cohort.invitation])


def _new_secret() -> str:
    return secrets.token_hex(16)


def _links(cohort: Cohort, key: str) -> Links:
    # In the query string, which Django leaves out of everything that it logs.
    animator = reverse("cohorts:enter", query={KEY_PARAMETER: key})
    return Links(cohort, invitation_path(cohort), animator)
