"""The lock and the log that every change to an institution goes through."""

import logging

from django.db import transaction

from licensing.models import Institution, User

log = logging.getLogger(__name__)


def lock_institution(institution_id: int) -> Institution:
    return Institution.objects.select_for_update(no_key=True).get(pk=institution_id)


def log_change(institution: Institution, author: User | None, text: str) -> None:
    change = institution.changes.create(author=author.name if author else "Le serveur", text=text)
    log.info("institution %s: change %s", institution.pk, change.pk)


@transaction.atomic
def create_institution(name: str, time_zone: str, author: User | None) -> Institution:
    institution = Institution.objects.create(name=name, time_zone=time_zone)
    log_change(institution, author, "Établissement créé.")
    return institution


@transaction.atomic
def amend_institution(institution_id: int, name: str, time_zone: str, author: User) -> None:
    institution = lock_institution(institution_id)
    before = f"{institution} ({institution.time_zone})"
    if before != (after := f"{name} ({time_zone})"):
        institution.name, institution.time_zone = name, time_zone
        institution.save(update_fields=["name", "folded_name", "time_zone"])
        log_change(institution, author, f"{before} devient {after}.")
