import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone
from pypdf import PdfReader

from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.undoing import erase_game, reopen_round
from arena.games.teaching import store_teacher_options
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from arena.tests.classroom import close_rounds, pupil_browser, stamp_of, text_of, url
from common.jobs import files
from common.jobs.models import Job
from common.jobs.running import prune
from common.jobs.tests.waiting import download, finish_jobs, run_next_task
from common.numbers import number
from dashboard.privacy.records import PupilRecord, erase_record
from dashboard.reports.marking import set_scheme
from dashboard.reports.tests.marked_class import MarkedClass
from pedagogy.tests.pupils import answer_well, finish_debriefs

pytestmark = pytest.mark.django_db


def words(content):
    reader = PdfReader(BytesIO(content))
    assert reader.root_object["/MarkInfo"]["/Marked"] and reader.root_object["/Lang"] == "fr"
    return " ".join(" ".join(page.extract_text() for page in reader.pages).split())


def printed(room, kind):
    return download(room.browser, url("reports:printed", room.game, kind))


def test_a_team_downloads_its_own_report_and_its_name_stays_text():
    room, name = MarkedClass(), "<img src=x> & =1+1"
    room.game.teams.filter(number=1).update(name=name)
    close_rounds(room.game)
    browser, address = pupil_browser(room.lea), url("reports:own_report", room.game)
    assert address in browser.get(url("play:figures", room.game)).text
    assert "Le fichier se prépare" in text_of(browser.get(address))
    text = words(download(browser, address).content)
    income = number(room.lea.team.turns.get(number=1).facts["net_income"] / 100)
    assert " ".join(f"Résultat net {income}".split()) in text
    for part in (name, "Prix de vente", "Total du passif", "avec un IPG de", "autres tirages"):
        assert part in text
    assert "MARTIN Léa" in text and "ROY Sam" not in text


@pytest.fixture
def prints(monkeypatch):
    """Each print gives a number of its own, in no time."""
    made = []

    def write_pdf(page):
        made.append(str(len(made) + 1).encode())
        return made[-1]

    monkeypatch.setattr(files, "write_pdf", write_pdf)
    return made


def reporting_room():
    room = MarkedClass()
    close_rounds(room.game)
    finish_jobs()
    browser = pupil_browser(room.lea)
    return room, lambda: download(browser, url("reports:own_report", room.game))


def test_a_report_is_printed_again_only_when_it_would_read_differently(prints):
    room, own = reporting_room()
    teachers = url("reports:team_report", room.game, room.lea.team.number)
    assert own().content == own().content == room.browser.get(teachers).content == b"1"

    def replay_at_another_price():
        plan = room.lea.team.turns.get(number=1).played
        reopen_round(room.game.pk, 1)
        submit_decision(room.lea, stamp_of(room.lea), plan | {"price": 7000})
        close_rounds(room.game)

    for change in (
        lambda: room.game.teams.filter(pk=room.lea.team_id).update(name="Lynx"),
        lambda: room.game.seats.filter(pk=room.lea.pk).update(name="Léa Dupont"),
        replay_at_another_price,
        lambda: store_teacher_options(
            Game.objects.get(pk=room.game.pk), ranking_shown="at_the_end"
        ),
        lambda: close_rounds(room.game),
    ):
        before = len(prints)
        change()
        room.game.refresh_from_db()
        finish_debriefs(room.game)
        assert own().content == own().content == str(before + 1).encode()


def test_teammates_share_one_print_and_are_told_their_place_in_line(prints):
    room, _ = reporting_room()
    for seat in (room.lea, room.lea, room.sam):
        waiting = pupil_browser(seat).get(url("reports:own_report", room.game))
    poll = re.search(r'hx-get="(/avancement/[^"]+)', waiting.text)[1]
    assert "Encore 1 demande avant la vôtre" in text_of(waiting.client.get(poll))
    finish_jobs()
    assert len(prints) == 2


def test_no_file_outlives_a_pupil_whom_it_names_its_game_or_its_quarter_hour(prints):
    room, own = reporting_room()

    def time_passes():
        Job.objects.update(asked_at=timezone.now() - timedelta(minutes=16))
        prune()

    erase = lambda: erase_record(PupilRecord([room.sam]))  # noqa: E731
    for change in (time_passes, erase, lambda: erase_game(room.game.pk)):
        own()
        room.browser.get(url("reports:printed", room.game, "classe"))
        finish_jobs()
        assert Job.objects.count() == 2
        change()
        assert not Job.objects.exists()


def test_a_report_keeps_a_hidden_ranking_and_a_competitions_draws_to_itself():
    room = MarkedClass(mode="competition")
    store_teacher_options(Game.objects.get(pk=room.game.pk), ranking_shown="at_the_end")
    close_rounds(room.game)
    finish_debriefs(room.game)
    text = words(download(pupil_browser(room.lea), url("reports:own_report", room.game)).content)
    assert "pas encore dévoilé" in text
    assert "avec un IPG de" not in text and "autres tirages" not in text


def test_the_class_report_follows_every_change_of_the_marks():
    room = MarkedClass().play_two_rounds()
    text = words(printed(room, "classe").content)
    assert "15,0 14,0 14,7" in text and "DIALLO Noé 0/0 0 — — Abs" in text
    set_scheme(room.game.pk, 50, [])
    assert "15,0 14,0 14,5" in words(printed(room, "classe").content)
    second = room.lea.grades.get(round_number=2, scripted=True).key
    store_teacher_options(Game.objects.get(pk=room.game.pk), skipped_situations=[second])
    assert "20,0 14,0 17,0" in words(printed(room, "classe").content)


def test_the_teams_reports_come_a_step_at_a_time_and_a_second_click_does_nothing():
    room, _ = reporting_room()
    address = url("reports:printed", room.game, "equipes")
    assert "0 sur 2" in text_of(room.browser.get(address))
    run_next_task()
    assert "1 sur 2" in text_of(room.browser.get(address))
    archive = ZipFile(BytesIO(printed(room, "equipes").content))
    first, second = (words(archive.read(name)) for name in archive.namelist())
    assert "MARTIN Léa" in first and "ROY Sam" in second


def test_without_pango_each_document_is_a_page_to_print(monkeypatch):
    monkeypatch.setattr(files, "can_write_pdf", lambda: False)
    room, own = reporting_room()
    pupils, teachers = own(), printed(room, "equipes")
    assert pupils.text.count('src="data:image/svg+xml') == 3
    assert all(part in text_of(pupils) for part in ("Imprimer", "MARTIN Léa", "Total du passif"))
    assert "ROY Sam" not in text_of(pupils) and "Pango" not in text_of(pupils)
    assert all(part in text_of(teachers) for part in ("MARTIN Léa", "ROY Sam", "installez Pango"))


@pytest.mark.skipif("minuit" not in enabled_scenarios(), reason="Minuit is disabled")
def test_a_scenario_with_no_debrief_has_its_marks_reports_and_certificates():
    room = MarkedClass(scenario="minuit", period="month", rounds=4, bots=0)
    answer_well(room.lea)
    close_rounds(room.game, 3)
    assert "à la fin de la partie" in text_of(printed(room, "attestations"))
    close_rounds(room.game)
    assert "Compte de résultat" in words(
        download(pupil_browser(room.lea), url("reports:own_report", room.game)).content
    )
    assert " 5,0 " in words(printed(room, "classe").content)  # One situation in four.
    content = printed(room, "attestations").content
    assert len(PdfReader(BytesIO(content)).pages) == 2
    text = words(content)
    assert "MARTIN Léa" in text and "Minuit" in text and "DIALLO" not in text
    assert text.count("points forts") == 1
