"""The lock and the log that every change to an institution goes through."""

import logging

from django.db import transaction

from licensing.models import Institution, User

log = logging.getLogger(__name__)


def lock_institution(institution_id: int) -> Institution:
    return Institution.objects.select_for_update(no_key=True).get(pk=institution_id)


def log_change(institution: Institution, author: User | None, key: str, **figures: object) -> None:
    """`key` is one of those that licensing/log.py words."""
    change = institution.changes.create(author=author.name if author else "", phrase=(key, figures))
    log.info("institution %s: change %s", institution.pk, change.pk)


@transaction.atomic
def create_institution(name: str, time_zone: str, author: User | None) -> Institution:
    institution = Institution.objects.create(name=name, time_zone=time_zone)
    log_change(institution, author, "created")
    return institution


@transaction.atomic
def amend_institution(institution_id: int, name: str, time_zone: str, author: User) -> None:
    institution = lock_institution(institution_id)
    if (institution.name, institution.time_zone) != (name, time_zone):
        before = {"old_name": institution.name, "old_zone": institution.time_zone}
        institution.name, institution.time_zone = name, time_zone
        institution.save(update_fields=["name", "folded_name", "time_zone"])
        log_change(institution, author, "amended", name=name, zone=time_zone, **before)
