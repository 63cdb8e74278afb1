from common.tests.access import ADMIN, EVERYONE, Access
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.plays import start_play

NOBODY = frozenset()  # The cast has no manager and no animator: test_pages.py lets those in.
KEY = "guerre-des-prix"


def a_cohort(world):
    return [create_cohort("Ateliers Morel").cohort.slug]


def a_play(*more):
    return lambda world: [start_play(enrol_manager(None).manager, KEY).pk, *more]


ACCESS_RULES = {
    "episodes:home": Access(EVERYONE),
    "episodes:invitation": Access(EVERYONE, lambda world: [create_cohort("A").cohort.invitation]),
    "episodes:profile": Access(NOBODY),
    "episodes:profile_pdf": Access(NOBODY),
    "episodes:erase": Access(NOBODY),
    "episodes:episode": Access(NOBODY, lambda world: [KEY]),
    "episodes:review": Access(NOBODY, a_play()),
    "episodes:books": Access(NOBODY, a_play()),
    "episodes:decide": Access(NOBODY, a_play(0), "post"),
    "episodes:consult": Access(NOBODY, a_play(0, 0), "post"),
    "cohorts:enter": Access(NOBODY),
    "cohorts:report": Access(NOBODY, a_cohort),
    "cohorts:report_pdf": Access(NOBODY, a_cohort),
    "cohorts:admin": Access(ADMIN),
    "cohorts:renew_link": Access(ADMIN, a_cohort, "post"),
    "cohorts:reinvite": Access(ADMIN, a_cohort, "post"),
    "cohorts:add_place": Access(ADMIN, a_cohort, "post"),
    "cohorts:erase": Access(ADMIN, a_cohort),
}
