"""The demo's institution and accounts. A second build adds only what is missing or used up."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from arena.scenarios.minuit import demo as minuit
from common.refusals import RefusedError
from dashboard.demo import games
from dashboard.demo.cohort import close_cohort, cohort_links
from dashboard.demo.exam import exam_in_progress
from licensing.credentials import create_account, random_password, reset_account
from licensing.institutions import lock_institution, log_change
from licensing.licence_changes import Terms, record_licence
from licensing.licences import standing_of
from licensing.models import Institution, User
from licensing.roles import Role

NAME = "Lycée de démonstration"
TEACHER = "prof@demo.invalid"
ORG_ADMIN = "direction@demo.invalid"
SEATS = 2


def demo_institution() -> Institution | None:
    return Institution.objects.filter(is_demo=True).first()


@transaction.atomic
def build_demo(author: User | None = None) -> dict[str, Any]:
    """Only a password's hash is kept, so each call sets new ones."""
    if not settings.ARENA_DEMO_ALLOWED:
        raise RefusedError(
            "En production, la démonstration est refusée sans AUTORISER_DEMO_EN_PRODUCTION=1."
        )
    found, _ = Institution.objects.get_or_create(is_demo=True, defaults={"name": NAME})
    institution = lock_institution(found.pk)
    _keep_licensed(institution, author)
    teacher, teacher_keys = _open_account(institution, TEACHER, "Mme Martin", Role.TEACHER)
    _, admin_keys = _open_account(institution, ORG_ADMIN, "M. Bernard", Role.ADMIN)
    if author or not institution.changes.filter(phrase=("demo_opened", {})).exists():
        log_change(institution, author, "demo_opened")
    games.class_in_progress(teacher)
    exam_in_progress(teacher)
    games.seminar_in_progress(teacher)
    minuit.open_demo_game(teacher)
    cohort = cohort_links()
    return {
        "teacher": teacher_keys,
        "org_admin": admin_keys,
        "game_code": games.open_to_newcomers(teacher).code,
        "championship_code": games.championship(teacher).code,
        "cohort": {"invitation": cohort.invitation, "animator": cohort.animator},
    }


@transaction.atomic
def close_demo(author: User) -> None:
    """Nobody who was shown a password, or invited by someone who was, keeps a way in."""
    if not (found := demo_institution()):
        return
    institution = lock_institution(found.pk)
    institution.invitations.filter(used_at=None).delete()
    for member in institution.staff.filter(is_managed=True):
        reset_account(member, None)
    institution.staff.filter(is_managed=True).update(is_active=False, teaches=False)
    institution.staff.filter(is_managed=False).update(
        institution=None, joined_at=None, is_org_admin=False, teaches=True
    )
    close_cohort()
    log_change(institution, author, "demo_closed")


def _keep_licensed(institution: Institution, author: User | None) -> None:
    standing = standing_of(institution)
    if standing.is_expired or not standing.licence:
        following = standing.upcoming.starts_on if standing.upcoming else None
        last = (following or standing.today + timedelta(days=365)) - timedelta(days=1)
        record_licence(institution.pk, Terms(standing.today, last, SEATS, None, "DÉMO"), author)


def _open_account(
    institution: Institution, email: str, name: str, role: Role
) -> tuple[User, dict[str, str]]:
    """Whatever visitors did to its role, or a squatter to its address, is undone."""
    user = User.objects.filter(email=email).first() or create_account(email, name, None)
    user.institution, user.joined_at = institution, user.joined_at or timezone.now()
    user.is_org_admin, user.teaches = role.is_org_admin, role.teaches
    user.is_active = user.is_managed = True
    user.save()
    reset_account(user, password := random_password())
    return user, {"email": email, "password": password}
