"""Teams and the public see the same standings, rules and withdrawals."""

from hashlib import sha256
from io import BytesIO

import pytest
from django.core.management import call_command
from django.test import Client
from pypdf import PdfReader

from arena.tests.classroom import pupil_browser, staff_browser, text_of, url
from common.jobs.tests.waiting import download
from competition.championship.progress import Progress
from competition.championship.registration import seats_of
from competition.championship.rounds import close_stage_round
from competition.championship.rulings import release_standings, withdraw_team
from competition.championship.tests import contest
from competition.options import ranked_rounds
from pedagogy.models import Grade
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db


def pdf_text(browser, address):
    pages = PdfReader(BytesIO(download(browser, address).content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_a_team_reads_no_standing_before_the_public_does():
    championship = contest.launched(2)
    seat = seats_of(championship.captains[0]).get()
    browser, game = pupil_browser(seat), seat.game

    def read(name, **query):
        return text_of(browser.get(url(name, game, **query), follow=True))

    def has_rank(number):
        return "data-rank" in browser.get(url("play:results", game, tour=number)).text

    contest.play_stage(championship)
    assert "avec un IPG" not in read("ranking") and not has_rank(1)
    assert "quand l’organisateur l’aura publié" in read("play:results", tour=1)

    release_standings(championship.pk, 1, 2)
    assert "Classement après le tour 2" in read("ranking", tour=4)
    assert [has_rank(number) for number in (2, 3, 4)] == [True, False, False]
    report = pdf_text(browser, url("reports:own_report", game))
    assert "après le tour 2" in report and "après le tour 4" not in report.partition("IPG")[2]

    release_standings(championship.pk, 1, 4)
    assert "Classement final" in read("ranking") and "Classement final" in read("play:results")


def test_the_podium_releases_every_stage_in_its_games_and_seals_the_audit_file(tmp_path):
    championship = contest.launched(4, group_size=3, qualifiers=1, situations=True)
    answer_well(seats_of(championship.captains[0]).get())
    contest.play_stage(championship)
    Grade.objects.all().delete()  # As erasing those pupils does.
    winner = contest.play_to_the_podium(championship).podium[0].entry
    assert {ranked_rounds(game) for game in championship.games()} == {4}

    content = Client().get(url("championship:audit", championship)).content
    digest, desk = sha256(content).hexdigest(), staff_browser(championship.organiser)
    for browser, page in ((Client(), "public"), (Client(), "fairness"), (desk, "desk")):
        assert digest in browser.get(url(f"championship:{page}", championship)).text
    assert digest in pdf_text(desk, url("championship:certificates", championship, winner.pk))
    (file := tmp_path / "audit.json").write_bytes(content)
    call_command("audit", file, digest=digest)


def test_the_public_rules_give_each_launched_stages_number_of_qualifiers():
    championship = contest.new_championship(9, qualifiers=1)

    def rules():
        return text_of(Client().get(url("championship:public", championship)))

    assert "Qualifiées par groupe 1 " in rules()
    contest.launch_next(championship, qualifiers=2)
    assert "Qualifiées par groupe 2 " in rules()
    contest.play_stage(championship)
    contest.launch_next(championship, qualifiers=1)
    assert "Qualifiées par groupe 2 (phase de groupes), 1 (étape 2) " in rules()


def test_a_withdrawn_team_is_marked_wherever_it_is_still_listed():
    championship = contest.launched(3)
    gone, staying, _ = Progress(championship).current.groups[0].drawn
    close_stage_round(championship.pk, 1, 1)
    withdraw_team(gone)
    release_standings(championship.pk, 1, 1)
    seat = seats_of(staying.members.get()).get()
    for page in (
        Client().get(url("championship:group", championship, 1, 1)),
        staff_browser(championship.organiser).get(
            url("championship:desk_group", championship, 1, 1)
        ),
        pupil_browser(seat).get(url("ranking", seat.game)),
        pupil_browser(seat).get(url("play:market", seat.game)),
    ):
        assert f"{gone} retirée" in text_of(page) and f"{staying} retirée" not in text_of(page)
