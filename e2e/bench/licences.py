from django.conf import settings
from django.db import transaction

from arena.tests import classroom
from dashboard.demo.world import build_demo
from e2e.bench.files import file
from e2e.bench.measure import page, typical
from licensing.tests.school import general_admin, licensed, new_school

SCHOOLS = 100


def first_demo():
    with transaction.atomic():
        build_demo()
        transaction.set_rollback(True)


@transaction.atomic
def consoles():
    for number in range(SCHOOLS):
        licensed(school := new_school(f"Lycée {number}"))
        teacher = classroom.new_teacher(institution=school, is_org_admin=True)
    for _ in range(20):
        classroom.new_game(classroom.new_teacher(institution=school))
    head, admin = classroom.staff_browser(teacher), classroom.staff_browser(general_admin(settings))
    found = [
        page(f"/admin with {SCHOOLS} institutions", admin, "/admin", budget=20),
        page("/org with 20 teachers", head, "/org"),
        file("Usage statement, PDF", head, "/org/releve.pdf", 2000),
    ]
    transaction.set_rollback(True)  # Another area may want the admin's address.
    return found


def measures():
    yield typical("Build the demo world", first_demo, None, runs=2)
    yield from consoles()
