"""What an animator can and cannot learn."""

import io
import logging
import re

import pytest
from django.core import serializers
from django.test import Client
from django.urls import reverse
from pypdf import PdfReader

from arena.tests.classroom import staff_browser
from common.jobs.tests.waiting import download
from licensing.tests.school import general_admin
from pedagogy.episodes.cohort_report import Band, band, report_of
from pedagogy.episodes.cohorts import create_cohort, renew_animator_link, renew_invitation
from pedagogy.episodes.managers import enrol_manager, erase_manager
from pedagogy.episodes.models import Cohort
from pedagogy.episodes.plays import play_episode
from pedagogy.episodes.tests.players import KEY, RASH, WISE, finisher
from pedagogy.episodes.web import animator

pytestmark = pytest.mark.django_db


@pytest.fixture
def links():
    return create_cohort("Ateliers <Morel>")


def screen(links):
    response = Client().get(links.animator, follow=True)
    assert response.status_code == 200
    return response.text


def paper(links):
    client = Client()
    client.get(links.animator)
    pdf = download(client, reverse("cohorts:report_pdf", args=[links.cohort.slug])).content
    return " ".join(
        " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split()
    )


def test_nothing_at_four_figures_at_five_and_the_same_figures_until_ten(links):
    nobody = screen(links)
    for _ in range(4):
        finisher(links.cohort)
    assert screen(links) == nobody
    assert "%" not in nobody.partition("<main")[2].partition("</main>")[0]

    finisher(links.cohort)
    five, five_on_paper = screen(links), paper(links)
    assert five.count("5 ou plus") == 2
    assert "plus de 60\u00a0%" in five
    assert "plus de 60 %" in five_on_paper
    assert "Ateliers <Morel>" in five_on_paper
    assert "<Morel>" not in five

    finisher(links.cohort, RASH)
    assert (screen(links), paper(links)) == (five, five_on_paper)
    for _ in range(3):
        finisher(links.cohort, RASH)
    assert screen(links) == five

    finisher(links.cohort, RASH)
    (episode,) = report_of(links.cohort).episodes
    assert episode.people == 10
    assert [share.band for share in episode.spreads[0].choices] == [1, 1, 0]  # 5, 5 and 0 of 10.


def test_someone_who_leaves_changes_nothing_and_is_not_replaced(links):
    five = [finisher(links.cohort) for _ in range(5)]
    before = screen(links)
    for manager in five[:2]:
        erase_manager(manager)
    finisher(links.cohort, RASH)
    assert screen(links) == before


def test_members_and_plays_do_not_count_as_people(links):
    erase_manager(finisher(links.cohort))
    four = [finisher(links.cohort) for _ in range(4)]
    play_episode(four[0], KEY, RASH, seed=1)
    play_episode(four[0], "grosse-commande", RASH, seed=1)
    play_episode(enrol_manager(links.cohort).manager, KEY, WISE[:5], seed=1)
    finisher(create_cohort("Une autre").cohort)
    assert report_of(links.cohort)[1:4] == (5, 0, [])


def test_five_of_five_reads_like_four_of_five():
    alike, nearly = create_cohort("Morel").cohort, create_cohort("Morel").cohort
    for _ in range(4):
        finisher(alike)
        finisher(nearly)
    finisher(alike)
    finisher(nearly, RASH, readings=[(0, 1), (1, 0), (2, 2), (3, 0), (4, 1), (5, 2)])
    assert report_of(alike) == report_of(nearly)


def test_the_report_names_strong_and_weak_skills_and_asks_about_the_worst_decision(links):
    for _ in range(5):
        finisher(links.cohort, [1, 2, 2, 3, 1, 1])  # The advice, but for waiting in February.
    report = report_of(links.cohort)
    assert [skill.name for skill in report.weak_skills] == ["S’informer", "Anticiper les délais"]
    assert len(report.strong_skills) == 3
    question = report.episodes[0].questions[0]
    assert (question.number, question.sound) == (2, Band.MINORITY)
    assert question.decision.debrief in screen(links)


@pytest.mark.parametrize("people", range(0, 100, 5))
def test_no_change_of_band_proves_that_a_new_group_was_unanimous(people):
    added_by_reading = {}
    for before in range(people + 1):
        for added in range(6):
            reading = (people and band(before, people), band(before + added, people + 5))
            added_by_reading.setdefault(reading, set()).add(added)
    assert not any(added in ({0}, {5}) for added in added_by_reading.values())


def test_the_animator_never_sees_the_invitation_nor_their_own_link(links):
    page = screen(links) + paper(links)
    assert links.cohort.invitation not in page
    assert links.animator.partition("=")[2] not in page


def join(client, links, ticket):
    return client.post(links.invitation, {"token": ticket * 32}, follow=True)


def test_the_animators_browser_does_not_join_the_cohort(links, client):
    client.get(links.animator)
    assert "hors de la cohorte et de ses chiffres" in join(client, links, "a").text
    assert not links.cohort.managers.exists()
    join(client, other := create_cohort("Une autre"), "a")
    assert other.cohort.managers.count() == 1


def test_made_up_managers_use_up_places_that_erasing_does_not_give_back(settings):
    admin = staff_browser(general_admin(settings))
    links = admin.post("/admin/cohortes", {"name": "Morel", "places": "5"}).context["links"]
    for _ in range(4):
        erase_manager(enrol_manager(links.cohort).manager)
    for _ in range(2):  # A double tap on the last place.
        assert "sont prises" not in join(Client(), links, "a").text
    assert "sont prises" in join(Client(), links, "b").text
    assert "toutes prises" in admin.get("/admin/cohortes").text
    for _ in range(2):
        admin.post(reverse("cohorts:add_place", args=[links.cohort.slug]))
    for ticket in "bc":
        join(Client(), links, ticket)
    assert links.cohort.managers.count() == 2


def test_the_animators_link_is_stored_only_as_a_digest(links):
    assert links.animator.partition("=")[2] not in serializers.serialize(
        "json", Cohort.objects.all()
    )


def test_the_link_leaves_the_address_bar_and_sends_no_referrer(links, client):
    entry = client.get(links.animator)
    assert entry["Location"] == f"/animation/{links.cohort.slug}"
    assert entry.cookies[animator.COOKIE]["httponly"]
    for response in entry, client.get(entry["Location"]), client.get("/animation?cle=x"):
        assert response["Referrer-Policy"] == "no-referrer"
        assert response["Cache-Control"] == "no-store"


def test_the_link_is_in_no_log_even_when_the_request_fails(links, caplog, monkeypatch):
    monkeypatch.setattr(animator, "redirect", None)
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    with caplog.at_level(logging.DEBUG):
        assert client.get(links.animator).status_code == 500
        assert client.post(links.animator).status_code == 403
    assert caplog.text.count("/animation") >= 2
    assert links.animator.partition("=")[2] not in caplog.text


def test_wrong_and_revoked_links_get_the_same_refusal(links, client):
    page = client.get(links.animator)["Location"]
    other = create_cohort("Une autre")
    renewed = renew_animator_link(links.cohort)
    renew_invitation(links.cohort)
    refusals = [
        client.get(page),  # The cookie of a revoked link.
        client.get(links.animator),
        client.get(links.animator[:-1]),
        client.get("/animation"),
        client.get("/animation?cle=%00é"),
        client.get(links.invitation),
        client.get(links.invitation[:-1]),
    ]
    client.get(other.animator)
    refusals.append(client.get(page))
    assert len({(each.status_code, each.content) for each in refusals}) == 1
    assert refusals[0].status_code == 404
    assert re.search("<h1>Ateliers", screen(renewed))
