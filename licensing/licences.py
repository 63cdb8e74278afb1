"""What a licence allows."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from common.wording import counted, long_date
from licensing.institutions import lock_institution, log_change
from licensing.models import Institution, Licence, User

SOON_DAYS = 60  # A purchase order can take two months.


class LicenceStanding(NamedTuple):
    """Where an institution stands today."""

    today: date
    licence: Licence | None  # The last one to have started. With none, access is free.
    upcoming: Licence | None

    @property
    def is_expired(self) -> bool:
        return self.licence is not None and self.licence.ends_on < self.today

    @property
    def cap(self) -> int | None:
        return self.licence.teacher_cap if self.licence else None

    @property
    def days_left(self) -> int:
        return (self.licence.ends_on - self.today).days if self.licence else 0

    @property
    def ends_soon(self) -> bool:
        """And no renewal starts the day after."""
        if not self.licence or self.is_expired or self.days_left > SOON_DAYS:
            return False
        return not self.upcoming or (self.upcoming.starts_on - self.licence.ends_on).days > 1

    @property
    def refusal(self) -> str:
        if not (self.licence and self.is_expired):
            return ""
        end = long_date(self.licence.ends_on)
        ended = (
            _(
                "La licence de votre établissement a pris fin le %(end)s\u00a0: vous ne pouvez pas "
                "ouvrir de nouvelle partie avant le %(starts_on)s."
            )
            % {"end": end, "starts_on": long_date(self.upcoming.starts_on)}
            if self.upcoming
            else _(
                "La licence de votre établissement a pris fin le %(end)s\u00a0: vous ne pouvez pas "
                "ouvrir de nouvelle partie avant son renouvellement."
            )
            % {"end": end}
        )
        return (
            ended
            + " "
            + _(
                "Les parties et les concours en cours vont jusqu’à leur terme, notes et exports "
                "compris."
            )
        )


def standing_of(institution: Institution) -> LicenceStanding:
    today, licences = institution.today, list(institution.licences.all())
    return LicenceStanding(
        today,
        next((each for each in reversed(licences) if each.starts_on <= today), None),
        next((each for each in licences if each.starts_on > today), None),
    )


@transaction.atomic
def check_may_open_game(teacher: User) -> None:
    """The three rules. Every way of opening a game asks here, and nothing else ever does."""
    if not teacher.institution_id:
        return
    institution = lock_institution(teacher.institution_id)
    if refusal := standing_of(institution).refusal:
        raise RefusedError(refusal)
    _take_seat(institution, teacher, "seat_to_open")


@transaction.atomic
def take_seat_to_share(teacher: User) -> None:
    if teacher.institution_id:
        _take_seat(lock_institution(teacher.institution_id), teacher, "seat_to_share")


def _take_seat(institution: Institution, teacher: User, deed: str) -> None:
    """An admin who starts to teach needs a seat. Whoever has one keeps it, whatever the cap."""
    seatless = institution.staff.filter(pk=teacher.pk, teaches=False)
    if seatless.exists():
        check_seat_is_free(institution)
        seatless.update(teaches=True)
        log_change(institution, teacher, deed, name=str(teacher))


def seats_used(institution: Institution) -> int:
    return institution.staff.filter(teaches=True).count()


def check_seat_is_free(institution: Institution) -> None:
    """The caller holds the institution's lock until the seat is taken."""
    cap = standing_of(institution).cap
    if cap is not None and seats_used(institution) >= cap:
        raise RefusedError(
            _(
                "La licence de l’établissement couvre %(cap)s, et il ne reste aucune place. Son "
                "administrateur peut en libérer une, ou faire relever le plafond."
            )
            % {"cap": counted(cap, "enseignant", "enseignants")}
        )
