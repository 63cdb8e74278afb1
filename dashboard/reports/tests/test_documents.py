from base64 import b64decode
from datetime import timedelta
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.utils import timezone
from pypdf import PdfReader

from arena.games.teaching import set_options
from arena.numbers import number
from arena.operations.housekeeping import hourly
from arena.scenarios.registry import enabled_scenarios
from arena.tests.classroom import close_rounds, pupil_browser, text_of, url
from arena.web.charts import Chart, Series
from dashboard.consoles.privacy.records import Record, erase_record
from dashboard.reports import printing
from dashboard.reports.drawing import drawn
from dashboard.reports.marking import set_scheme
from dashboard.reports.models import Printing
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
