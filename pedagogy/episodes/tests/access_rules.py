from arena.tests.door import ADMIN, EVERYONE, Door
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.plays import start_play

NOBODY = frozenset()  # The cast has no manager and no animator: test_pages.py lets those in.
KEY = "guerre-des-prix"


def a_cohort(world):
    return [create_cohort("Ateliers Morel").cohort.slug]


def a_play(*more):
    return lambda world: [start_play(enrol_manager(None).manager, KEY).pk, *more]


DOORS = {
    "episodes:home": Door(EVERYONE),
    "episodes:invitation": Door(EVERYONE, lambda world: [create_cohort("A").cohort.invitation]),
    "episodes:profile": Door(NOBODY),
    "episodes:profile_pdf": Door(NOBODY),
    "episodes:erase": Door(NOBODY),
    "episodes:episode": Door(NOBODY, lambda world: [KEY]),
    "episodes:review": Door(NOBODY, a_play()),
    "episodes:books": Door(NOBODY, a_play()),
    "episodes:decide": Door(NOBODY, a_play(0), "post"),
    "episodes:consult": Door(NOBODY, a_play(0, 0), "post"),
    "cohorts:enter": Door(NOBODY),
    "cohorts:briefing": Door(NOBODY, a_cohort),
    "cohorts:briefing_pdf": Door(NOBODY, a_cohort),
    "cohorts:admin": Door(ADMIN),
    "cohorts:renew_link": Door(ADMIN, a_cohort, "post"),
    "cohorts:reinvite": Door(ADMIN, a_cohort, "post"),
    "cohorts:add_place": Door(ADMIN, a_cohort, "post"),
    "cohorts:erase": Door(ADMIN, a_cohort),
}
