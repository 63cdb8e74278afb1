"""Recording, correcting and withdrawing licences. Nothing is ever charged."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import FieldRefusedError, RefusedError
from common.wording import long_date
from licensing.institutions import lock_institution, log_change
from licensing.models import Institution, Licence, User


class Terms(NamedTuple):
    starts_on: date
    ends_on: date
    teacher_cap: int | None = None
    amount_cents: int | None = None
    reference: str = ""

    @classmethod
    def of(cls, licence: Licence) -> "Terms":
        return cls(*(getattr(licence, name) for name in cls._fields))

    @property
    def period(self) -> str:
        return _("du %(starts_on)s au %(ends_on)s") % {
            "starts_on": long_date(self.starts_on),
            "ends_on": long_date(self.ends_on),
        }


@transaction.atomic
def record_licence(institution_id: int, terms: Terms, author: User | None) -> Licence:
    """A renewal is one more licence. The same terms sent twice are a double click."""
    institution = lock_institution(institution_id)
    if same := institution.licences.filter(**terms._asdict()).first():
        return same
    _check(institution, terms)
    log_change(institution, author, "licence_recorded", terms=terms._asdict())
    return institution.licences.create(**terms._asdict())


@transaction.atomic
def amend_licence(licence: Licence, terms: Terms, author: User | None) -> None:
    institution = lock_institution(licence.institution_id)
    stored = institution.licences.filter(pk=licence.pk)
    if not (current := stored.first()):
        raise RefusedError(_("Cette licence vient d’être retirée."))
    if (before := Terms.of(current)) != terms:
        _check(institution, terms, licence.pk)
        stored.update(**terms._asdict())
        log_change(
            institution,
            author,
            "licence_amended",
            old_terms=before._asdict(),
            terms=terms._asdict(),
        )


@transaction.atomic
def withdraw_licence(licence: Licence, author: User) -> None:
    """For one that was recorded by mistake. The log keeps its terms."""
    institution = lock_institution(licence.institution_id)
    for current in institution.licences.filter(pk=licence.pk):
        log_change(institution, author, "licence_withdrawn", terms=Terms.of(current)._asdict())
        current.delete()


def _check(institution: Institution, terms: Terms, own_id: int = 0) -> None:
    if terms.ends_on < terms.starts_on:
        raise FieldRefusedError("ends_on", _("Le dernier jour ne peut pas précéder le premier."))
    if terms.teacher_cap is not None and terms.teacher_cap < 1:
        raise FieldRefusedError(
            "teacher_cap", _("Un plafond vaut au moins 1. Laissez vide pour ne pas en fixer.")
        )
    others = institution.licences.exclude(pk=own_id)
    if other := others.filter(starts_on__lte=terms.ends_on, ends_on__gte=terms.starts_on).first():
        raise FieldRefusedError(
            "starts_on" if other.starts_on <= terms.starts_on else "ends_on",
            _("Cette période chevauche la licence %(period)s.")
            % {"period": Terms.of(other).period},
        )
