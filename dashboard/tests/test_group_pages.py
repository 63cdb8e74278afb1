"""NOVA Groupe on every page: in class, alone and in a championship."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from arena.models import Game
from arena.tests import classroom
from arena.tests.classroom import close_rounds, inputs_of, pupil_browser, text_of, url
from arena.tests.crawler import crawl
from competition.championship.audit.export import audit_file
from competition.championship.registration import seats_of
from competition.championship.tests import contest
from dashboard.reports import class_documents
from dashboard.tests.test_trades import is_in_the_game, unprinted  # noqa: F401
from pedagogy.tests.pupils import finish_debriefs

pytestmark = pytest.mark.django_db


def submit(browser, game, **changes):
    address = url("play:decide", game)
    form = inputs_of(browser.get(address)) | {"supplier": "usual", "insurance": "none"}
    return browser.post(address, form | changes | {"action": "submit"}, follow=True)


def test_every_page_and_file_of_a_group_that_exports_opens(unprinted):  # noqa: F811
    game = classroom.new_game(
        scenario="nova_group", teams=1, level=6, rounds=4, vat=True, seed="2a", period="year"
    )
    seat = classroom.new_seat(game, "Léa")
    pupil, teacher = pupil_browser(seat), classroom.staff_browser(game.teacher)
    submit(pupil, game, **{"entry.usa": "1", "performance.studio": "60", "borrowing": "500000"})
    close_rounds(game, 2)
    submit(pupil, game, **{"hedge.usa": "50", "study_prices": "1", "withdraw.pop": "1"})
    close_rounds(game)
    finish_debriefs(game)
    assert seat.team.turns.get(number=3).facts["sold_usa"]

    seen = set()
    read = dict(crawl(pupil, [url("play:home", game)], is_in_the_game, seen))
    read |= crawl(teacher, [url("teacher:game", game)], is_in_the_game, seen)
    for name in "play:portfolio", "play:sales", "play:ratios", "sandbox", "reports:own_report":
        assert url(name, game) in seen
    assert url("play:annual_report", game, seat.team.number) in seen
    assert re.search(r"États-Unis\) Ici? ?.*?\d \$|\d \$", read[url("play:customers", game)])
    assert "États-Unis</th>" in unprinted[0] and "(Fiesta" not in unprinted[0]
    close_rounds(game)
    finish_debriefs(game)
    assert pupil.get(url("final_debrief", game)).status_code == 200
    assert seat.team.name in class_documents.class_report(game).page


def test_a_pupil_plays_it_alone_by_years(client):
    options = {"scenario": "nova_group", "level": 1, "period": "month", "name": "Inès", "rounds": 8}
    client.post("/solo", inputs_of(client.get("/solo", {"scenario": "nova_group"})) | options)
    game = Game.objects.get()
    assert "Résultats du tour 1" in text_of(submit(client, game))
    assert game.period == "year"
    assert "Allemagne" not in text_of(client.get(url("play:customers", game)))


def test_a_championship_is_played_to_an_audited_podium(tmp_path):
    championship = contest.launched(3, scenario="nova_group", level=3)
    captain = championship.captains[0]
    browser, game = contest.member_browser(captain), seats_of(captain).get().game
    browser.get(reverse("championship:play", args=[championship.slug, 1]))
    assert "Décision validée" in text_of(submit(browser, game, **{"entry.germany": "1"}))
    winner = contest.play_to_the_podium(championship).podium[0].entry.name
    (file := tmp_path / "audit.json").write_text(audit_file(championship), encoding="utf-8")
    call_command("audit", file, stdout=(printed := StringIO()))
    assert f"1. {winner}" in printed.getvalue()
