from datetime import date

from arena.tests import classroom
from arena.tests.door import ADMIN, EVERYONE, STAFF, TEACHER, Door
from competition.championship.organising import ChampionshipDesign, create_championship
from competition.championship.registration import register_team
from licensing.invitations import invite
from licensing.models import User
from licensing.recording import Terms, record_licence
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


DOORS = {
    "admin:home": Door(ADMIN),
    "admin:create": Door(ADMIN),
    "admin:institution": Door(ADMIN, as_org_admins(school)),
    "admin:describe": Door(ADMIN, school),
    "admin:provider": Door(ADMIN, school),
    "admin:record": Door(ADMIN, as_org_admins(school)),
    "admin:statement": Door(ADMIN, school),
    "admin:amend": Door(ADMIN, licence),
    "admin:withdraw": Door(ADMIN, licence, "post"),
    "admin:cancel": Door(ADMIN, invitation, "post"),
    "admin:accounts": Door(ADMIN),
    "admin:demo": Door(ADMIN),
    "org:home": Door(frozenset()),  # Being a teacher of the school is not enough.
    "org:staff": Door(BOTH_TEACHERS, as_org_admins()),
    "org:retention": Door(BOTH_TEACHERS, as_org_admins()),
    "org:statement": Door(TEACHER, as_org_admins(licence)),
    "org:member": Door(TEACHER, as_org_admins(colleague)),
    "org:cancel": Door(TEACHER, as_org_admins(invitation), "post"),
    "invitation": Door(EVERYONE),
    "privacy:notice": Door(EVERYONE),
    "privacy:accessibility": Door(EVERYONE),
    "privacy:own": Door(EVERYONE),  # Each sees their own: see test_privacy.py.
    "privacy:search": Door(STAFF),
    "privacy:pupil": Door(TEACHER, as_org_admins(lambda world: [world.seat.learner_id]), "post"),
    "privacy:listed": Door(TEACHER, as_org_admins(listed_pupil), "post"),
    "privacy:member": Door(TEACHER, as_org_admins(championship_member), "post"),
}
