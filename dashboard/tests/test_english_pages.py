"""An English reader meets no French, except inside an element whose `lang` says so."""

import re
from collections import Counter, deque
from functools import cache
from html import unescape
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import pytest
from django.urls import Resolver404, resolve, reverse

from arena.scenarios.contract import Options
from arena.scenarios.registry import enabled_scenarios
from arena.scenarios.translations import as_written
from arena.tests import classroom
from common.jobs.models import Job
from common.jobs.running import drain
from dashboard.tests.forms import is_page
from dashboard.tests.french import Passages, french_in, known_names
from dashboard.tests.world import ACCESS_RULES, ADMIN_EMAIL, World, undone

ENGLISH = {"Accept-Language": "en-GB"}
LINK = re.compile(r'(?:<a\b[^>]*\bhref|hx-get)="([^"]+)"')
# A rival sees what a teammate does, and another school's teacher what a teacher does.
ALIKE = {"rival": "teammate", "outsider": "teammate", "other_teacher": "teacher"}
PAGES_OF_A_VIEW = {"nova": 2, "minuit": 2}  # The other trades are drawn by NOVA's templates.
MOST_SHOWN = 300


class Crawl:
    def __init__(self, pages_of_a_view=1):
        self.pages_of_a_view = pages_of_a_view
        self.found, self.seen, self.pages = {}, set(), 0

    def read(self, browser, role, address):
        response = browser.get(address, headers=ENGLISH, follow=True)
        if not is_page(response):
            return ""
        self.pages += 1
        names = cache(known_names)  # Few pages need them.
        printing = Job.objects.filter(work__endswith=".print_page")
        for page in (response.text, *printing.values_list("arguments", flat=True)):
            for passage in set(Passages(page).found) - self.seen:
                self.seen.add(passage)
                if french_in(passage) and (words := french_in(passage, names())):
                    self.found[passage] = f"{role} {address}: {words} in {passage[:160]!r}"
        printing.delete()
        return response.text

    def follow_links(self, browser, role, start, within):
        """Only to addresses that have `within` in them, and to a few pages of each kind."""
        waiting, met, kinds = deque([start]), {start}, Counter()
        while waiting:
            address = waiting.popleft()
            for link in LINK.findall(self.read(browser, role, address)):
                link = urldefrag(urljoin(address, unescape(link))).url
                if link in met or not link.startswith("/") or within not in link:
                    continue
                met.add(link)
                if kind := kind_of(link):
                    kinds[kind] += 1
                    if kinds[kind] <= self.pages_of_a_view:
                        waiting.append(link)

    def check(self, least_pages):
        assert self.pages >= least_pages
        lines = list(self.found.values())
        if lines:
            pytest.fail(f"{len(lines)} passages:\n" + "\n".join(lines[:MOST_SHOWN]), pytrace=False)


def kind_of(address):
    parts = urlsplit(address)
    try:
        return resolve(parts.path).view_name, *sorted(parse_qs(parts.query, True))[:1]
    except Resolver404:
        return None


@pytest.mark.django_db
def test_every_address_in_every_role(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    world, crawl = World(), Crawl()
    for name, access in ACCESS_RULES.items():
        if access.who and access.method == "get" and name != "language":
            with undone():
                address = reverse(name, args=access.arguments(world))
                for role in sorted(x for x in access.who if ALIKE.get(x) not in access.who):
                    crawl.read(world.browser(role), role, address)
    for address in ("/nowhere", classroom.url("teacher:game", world.game)):
        crawl.read(world.browser("other_teacher"), "other_teacher", address)
    crawl.check(least_pages=150)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("scenario", enabled_scenarios())
def test_a_game_that_french_readers_have_played(scenario):
    manifest, crawl = enabled_scenarios()[scenario], Crawl(PAGES_OF_A_VIEW.get(scenario, 1))
    level = len(manifest.rules(manifest.parameters(), Options()).level_names)
    game = classroom.new_game(
        scenario=scenario, level=level, rounds=4, teams=1, world="new", seed="2a"
    )
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    classroom.close_rounds(game, 2)
    drain()
    home = classroom.url("play:home", game)
    pupil.get(home, follow=True)  # What a process remembers is then in French.
    crawl.follow_links(pupil, "pupil", home, game.slug)
    classroom.close_rounds(game, 2)
    drain()
    crawl.read(pupil, "pupil", home)
    teacher = classroom.staff_browser(game.teacher)
    crawl.follow_links(teacher, "teacher", classroom.url("teacher:game", game), game.slug)
    crawl.check(least_pages=25)


@pytest.mark.django_db
def test_a_story_that_is_only_in_french_says_so():
    french = as_written(enabled_scenarios()["minuit"].parameters())
    game, crawl = (
        classroom.new_game(scenario="minuit", level=3, parameters=french, seed="2a"),
        Crawl(),
    )
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    for name in ("play:home", "minuit:city", "minuit:rules"):
        assert '<span lang="fr">' in crawl.read(pupil, "pupil", classroom.url(name, game))
    crawl.check(least_pages=3)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("<p>Submit votre decision</p>", ["votre"]),
        ('<input aria-label="Échéancier">', ["Échéancier"]),
        ("<p>Price\u00a0: 59,90</p>", ["e\u00a0:", "9,90"]),
        ('<p lang="fr">Votre <b>prix</b></p><p>Zoé has €1,250.50</p>', []),
    ],
)
def test_french_is_told_from_english_and_from_names(page, words):
    classroom.new_teacher("Zoé")
    names = known_names()
    found = [word for passage in Passages(page).found for word in french_in(passage, names)]
    assert set(words) <= set(found) and bool(found) == bool(words)
