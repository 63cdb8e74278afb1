"""Each step of every episode, and a cohort's pages."""

import time

from django.test import Client
from django.urls import reverse

from e2e.bench.files import file
from e2e.bench.measure import Measure, page
from pedagogy.episodes import library
from pedagogy.episodes.cohorts import create_cohort
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.plays import latest_play, start_play
from pedagogy.episodes.tests.players import browser_of


def measures():
    links = create_cohort("Banc d’essai")
    steps = []
    for position in range(5):
        manager, code = enrol_manager(links.cohort)
        client = browser_of(code)
        for key in library.episodes():
            steps += timed_steps(client, manager, key, position)
    yield Measure(f"Episode step, replays included (slowest of {len(steps)})", max(steps), 1000)

    finished = latest_play(manager, key).pk
    start_play(manager, key)
    yield page("Episodes: list", client, reverse("episodes:home"))
    yield page("Episodes: decision", client, reverse("episodes:episode", args=[key]))
    yield page("Episodes: review", client, reverse("episodes:review", args=[finished]))
    yield page("Episodes: accounts", client, reverse("episodes:books", args=[finished]))
    yield page("Episodes: profile", client, reverse("episodes:profile"))
    yield file("Episodes: profile PDF", client, reverse("episodes:profile_pdf"), 2000)
    animator = Client()
    report = animator.get(links.animator)["Location"]
    yield page("Animator, eight episodes", animator, report)
    yield file("Animator's PDF, eight episodes", animator, f"{report}/debrief.pdf", 2000)


def timed_steps(client, manager, key, position):
    """From the click to the next page: the start, then each decision."""

    def timed(address, form):
        start = time.perf_counter()
        assert client.post(address, form, follow=True).status_code == 200
        return 1000 * (time.perf_counter() - start)

    yield timed(reverse("episodes:episode", args=[key]), {})
    play = latest_play(manager, key)
    for index, decision in enumerate(play.episode.decisions):
        choice = list(decision.options)[(position + index) % len(decision.options)]
        yield timed(reverse("episodes:decide", args=[play.pk, index]), {"choice": choice})
    assert latest_play(manager, key).is_finished
