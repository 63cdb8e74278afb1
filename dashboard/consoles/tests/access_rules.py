from datetime import date

from arena.tests import classroom
from common.tests.access import ADMIN, EVERYONE, STAFF, TEACHER, Access
from competition.championship.organising import ChampionshipDesign, create_championship
from competition.championship.registration import register_team
from licensing.invitations import invite
from licensing.licence_changes import Terms, record_licence
from licensing.models import User
from licensing.roles import Role

BOTH_TEACHERS = TEACHER | {"other_teacher"}


def school(world):
    return [world.school.pk]


def licence(world):
    return [record_licence(world.school.pk, Terms(date(2020, 1, 1), date(2099, 1, 1)), None).pk]


def as_org_admins(arguments=lambda world: []):
    """Each teacher runs their own school."""

    def promote(world):
        User.objects.exclude(institution=None).update(is_org_admin=True)
        return arguments(world)

    return promote


def colleague(world):
    return [classroom.new_teacher(institution=world.school).pk]


def invitation(world):
    return [invite(world.school.pk, "new@lycee.example", Role.TEACHER, "CODE", None).pk]


def championship_member(world):
    championship = create_championship(ChampionshipDesign("Concours", "nova"), world.teacher)
    return [register_team(championship.pk, "Alizé", "Inès", "CODE").pk]


def listed_pupil(world):
    return [world.teacher.classes.create(name="Liste").entries.create(name="Inès", position=0).pk]


ACCESS_RULES = {
    "admin:home": Access(ADMIN),
    "admin:create": Access(ADMIN),
    "admin:institution": Access(ADMIN, as_org_admins(school)),
    "admin:describe": Access(ADMIN, school),
    "admin:provider": Access(ADMIN, school),
    "admin:record": Access(ADMIN, as_org_admins(school)),
    "admin:statement": Access(ADMIN, school),
    "admin:amend": Access(ADMIN, licence),
    "admin:withdraw": Access(ADMIN, licence, "post"),
    "admin:cancel": Access(ADMIN, invitation, "post"),
    "admin:accounts": Access(ADMIN),
    "admin:demo": Access(ADMIN),
    "org:home": Access(frozenset()),  # Being a teacher of the school is not enough.
    "org:staff": Access(BOTH_TEACHERS, as_org_admins()),
    "org:retention": Access(BOTH_TEACHERS, as_org_admins()),
    "org:statement": Access(TEACHER, as_org_admins(licence)),
    "org:member": Access(TEACHER, as_org_admins(colleague)),
    "org:cancel": Access(TEACHER, as_org_admins(invitation), "post"),
    "invitation": Access(EVERYONE),
    "privacy:notice": Access(EVERYONE),
    "privacy:accessibility": Access(EVERYONE),
    "privacy:own": Access(EVERYONE),  # Each sees their own: see test_privacy.py.
    "privacy:search": Access(STAFF),
    "privacy:pupil": Access(TEACHER, as_org_admins(lambda world: [world.seat.learner_id]), "post"),
    "privacy:listed": Access(TEACHER, as_org_admins(listed_pupil), "post"),
    "privacy:member": Access(TEACHER, as_org_admins(championship_member), "post"),
}
