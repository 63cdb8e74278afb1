from base64 import b64decode
from datetime import timedelta
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.utils import timezone
from pypdf import PdfReader

from arena.games.drafts import submit_decision
from arena.games.teaching import set_options
from arena.games.undoing import reopen_round
from arena.numbers import number
from arena.operations.housekeeping import hourly
from arena.scenarios.registry import enabled_scenarios
from arena.tests.classroom import close_rounds, pupil_browser, stamp_of, text_of, url
from arena.web.charts import Chart, Series
from dashboard.consoles.privacy.records import Record, erase_record
from dashboard.reports import kept_reports, printing
from dashboard.reports.drawing import drawn
from dashboard.reports.marking import set_scheme
from dashboard.reports.models import KeptReport, Printing
from dashboard.reports.tests.marked_class import MarkedClass
from pedagogy.tests.pupils import answer_well, finish_debriefs

pytestmark = pytest.mark.django_db


def words(content):
    reader = PdfReader(BytesIO(content))
    assert reader.root_object["/MarkInfo"]["/Marked"] and reader.root_object["/Lang"] == "fr"
    return " ".join(" ".join(page.extract_text() for page in reader.pages).split())


def order(room, kind):
    address = url("reports:documents", room.game)
    return text_of(room.browser.post(address, {"kind": kind}, follow=True))


def printed(room, kind):
    order(room, kind)
    row = Printing.objects.get(kind=kind)
    for _ in range(row.steps):
        printing.print_step.call(row.pk)
    return room.browser.get(url("reports:printed", room.game, kind)).content


def test_a_team_downloads_its_own_report_and_its_name_stays_text():
    room, name = MarkedClass(), "<img src=x> & =1+1"
    room.game.teams.filter(number=1).update(name=name)
    close_rounds(room.game)
    browser, address = pupil_browser(room.lea), url("reports:own_report", room.game)
    assert address in browser.get(url("play:results", room.game)).text
    assert browser.get(address)["Refresh"]
    finish_debriefs(room.game)
    text = words(browser.get(address).content)
    income = number(room.lea.team.turns.get(number=1).facts["net_income"] / 100)
    assert " ".join(f"Résultat net {income}".split()) in text
    for part in (name, "Prix de vente", "Total du passif", "avec un IPG de", "autres tirages"):
        assert part in text
    assert "MARTIN Léa" in text and "ROY Sam" not in text


@pytest.fixture
def prints(monkeypatch):
    """Each print gives a number of its own, in no time."""
    made = []

    def write_pdf(template, contents):
        made.append(str(len(made) + 1).encode())
        return made[-1]

    monkeypatch.setattr(kept_reports, "write_pdf", write_pdf)
    return made


def reporting_room():
    room = MarkedClass()
    close_rounds(room.game)
    finish_debriefs(room.game)
    browser = pupil_browser(room.lea)
    return room, lambda: browser.get(url("reports:own_report", room.game))


def test_a_report_is_printed_again_only_when_it_would_read_differently(prints):
    room, download = reporting_room()
    teachers = url("reports:team_report", room.game, room.lea.team.number)
    assert download().content == download().content == room.browser.get(teachers).content == b"1"

    def replay_at_another_price():
        plan = room.lea.team.turns.get(number=1).played
        reopen_round(room.game.pk, 1)
        submit_decision(room.lea, stamp_of(room.lea), plan | {"price": 7000})
        close_rounds(room.game)

    for change in (
        lambda: room.game.teams.filter(pk=room.lea.team_id).update(name="Lynx"),
        lambda: room.game.seats.filter(pk=room.lea.pk).update(name="Léa Dupont"),
        replay_at_another_price,
        lambda: set_options(room.game.pk, ranking_shown="at_the_end"),
        lambda: close_rounds(room.game),
    ):
        before = len(prints)
        change()
        room.game.refresh_from_db()
        finish_debriefs(room.game)
        assert download().content == download().content == str(before + 1).encode()


def test_while_a_report_prints_only_those_already_kept_are_served(prints):
    room, download = reporting_room()
    download()
    with kept_reports._PRESS:
        assert download().content == b"1"
        assert pupil_browser(room.sam).get(url("reports:own_report", room.game))["Refresh"]
        room.game.teams.update(name="Lynx")
        assert download()["Refresh"]
    assert download().content == b"2"


def test_a_kept_report_outlives_neither_its_hour_nor_a_pupil_whom_it_names(prints, monkeypatch):
    room, download = reporting_room()
    download()
    KeptReport.objects.update(made_at=timezone.now() - timedelta(minutes=61))
    hourly.send(sender=None)
    assert not KeptReport.objects.exists()
    sams = url("reports:team_report", room.game, room.sam.team.number)
    assert room.browser.get(sams).content == b"2" and KeptReport.objects.exists()
    erase_record(Record([room.sam]))
    assert not KeptReport.objects.exists()

    def erased_while_printing(template, contents):
        erase_record(Record([room.lea]))
        return b"3"

    monkeypatch.setattr(kept_reports, "write_pdf", erased_while_printing)
    assert download().content == b"3" and not KeptReport.objects.exists()


def test_a_report_keeps_a_hidden_ranking_and_a_competitions_draws_to_itself():
    room = MarkedClass(mode="competition")
    set_options(room.game.pk, ranking_shown="at_the_end")
    close_rounds(room.game)
    finish_debriefs(room.game)
    text = words(pupil_browser(room.lea).get(url("reports:own_report", room.game)).content)
    assert "pas encore dévoilé" in text
    assert "avec un IPG de" not in text and "autres tirages" not in text


def test_the_class_report_has_the_marks_and_goes_when_they_change():
    room = MarkedClass().play_two_rounds()
    text = words(printed(room, "classe"))
    assert "15,0 14,0 14,7" in text and "DIALLO Noé 0/0 0 — — Abs" in text
    set_scheme(room.game.pk, 50, [])
    reply = room.browser.get(url("reports:printed", room.game, "classe"), follow=True)
    assert "plus à jour" in text_of(reply)


def test_the_teams_reports_come_a_step_at_a_time_and_a_second_click_does_nothing():
    room = MarkedClass()
    close_rounds(room.game)
    assert "0 sur 2" in order(room, "equipes")
    printing.print_step.call(Printing.objects.get().pk)
    assert "1 sur 2" in order(room, "equipes")
    archive = ZipFile(BytesIO(printed(room, "equipes")))
    first, second = (words(archive.read(name)) for name in archive.namelist())
    assert "MARTIN Léa" in first and "ROY Sam" in second


def test_a_failed_or_lost_printing_can_be_started_again(monkeypatch):
    room = MarkedClass()
    close_rounds(room.game)
    order(room, "classe")
    monkeypatch.setattr(printing, "class_report", lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        printing.print_step.call(Printing.objects.get().pk)
    assert "a échoué" in text_of(room.browser.get(url("reports:documents", room.game)))
    assert "En préparation" in order(room, "classe")
    Printing.objects.update(advanced_at=timezone.now() - timedelta(minutes=5))
    assert "Recommencer" in text_of(room.browser.get(url("reports:documents", room.game)))
    assert "Recommencer" not in order(room, "classe")


def test_no_document_outlives_a_closing_an_erased_pupil_or_its_hour():
    room = MarkedClass()
    close_rounds(room.game)

    def an_hour_passes():
        Printing.objects.update(advanced_at=timezone.now() - timedelta(minutes=61))
        hourly.send(sender=None)

    erase = lambda: erase_record(Record([room.sam]))  # noqa: E731
    for change in (lambda: close_rounds(room.game), erase, an_hour_passes):
        assert "En préparation" in order(room, "classe")
        change()
        assert not Printing.objects.exists()


@pytest.mark.skipif("minuit" not in enabled_scenarios(), reason="Minuit is disabled")
def test_a_scenario_with_no_debrief_has_its_marks_reports_and_certificates():
    room = MarkedClass(scenario="minuit", period="month", rounds=4, bots=0)
    answer_well(room.lea)
    close_rounds(room.game, 3)
    assert "à la fin de la partie" in order(room, "attestations")
    assert not Printing.objects.exists()
    close_rounds(room.game)
    assert "Compte de résultat" in words(
        pupil_browser(room.lea).get(url("reports:own_report", room.game)).content
    )
    assert " 5,0 " in words(printed(room, "classe"))  # One situation in four.
    content = printed(room, "attestations")
    assert len(PdfReader(BytesIO(content)).pages) == 2
    text = words(content)
    assert "MARTIN Léa" in text and "Minuit" in text and "DIALLO" not in text
    assert text.count("points forts") == 1


@pytest.mark.parametrize("kind", ["bar", "line", "radar"])
@pytest.mark.parametrize("values", [[0, 0, 0], [40, None, 70]])
def test_a_drawing_holds_names_as_text_and_points_to_nothing(kind, values):
    name = '<image href="x"/>'
    chart = Chart("", kind, "count", ["a", "b", "c"], [Series(name, values), Series("B", values)])
    svg = ElementTree.fromstring(b64decode(drawn(chart, 460).partition(",")[2]))
    assert name in [each.text for each in svg.iter()]
    assert not [key for each in svg.iter() for key in each.attrib if key.endswith("href")]
