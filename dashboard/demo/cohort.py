"""A cohort with enough finished episodes for its animator to see figures."""

from random import Random

from pedagogy.episodes.cohorts import Links, create_cohort, renew_animator_link
from pedagogy.episodes.library import episodes
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.models import Cohort
from pedagogy.episodes.plays import play_episode
from pedagogy.episodes.script import DECISIONS

NAME = "Cohorte de démonstration"
SLUG = "business-arena-demo"
MANAGERS = 5


def cohort_links() -> Links:
    """Like a password, the animator's link is only known when it is made."""
    if known := Cohort.objects.filter(slug=SLUG, name=NAME).first():
        return renew_animator_link(known)
    links, chance = create_cohort(NAME, SLUG), Random(0)
    for seed in range(MANAGERS):
        play_episode(
            enrol_manager(links.cohort).manager,
            next(iter(episodes())),
            positions=[chance.randrange(3) for _ in range(DECISIONS)],
            readings=[
                (decision, chance.randrange(3)) for decision in chance.sample(range(DECISIONS), 2)
            ],
            seed=seed,
        )
    return links


def close_cohort() -> None:
    Cohort.objects.filter(slug=SLUG, name=NAME).delete()
