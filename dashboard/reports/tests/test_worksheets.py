from io import BytesIO

import docx
import pytest
from pypdf import PdfReader

from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.postings import entries_of
from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import close_rounds, new_game, new_seat, staff_browser, stamp_of, url
from common.jobs.tests.waiting import download
from common.numbers import euros
from dashboard.reports.worksheets.outline import outline
from dashboard.reports.worksheets.sheets import Worksheets
from dashboard.reports.worksheets.topics import TOPICS
from pedagogy.tests.exercise_oracles import Journal

pytestmark = pytest.mark.django_db


def played(rounds=1, **design):
    """Nobody decides, so every team has the same books."""
    game = new_game(**design)
    close_rounds(game, rounds)
    return game


def editable(game, topic, **query):
    address = url("reports:worksheet", game, topic, "docx", **query)
    return docx.Document(BytesIO(download(staff_browser(game.teacher), address).content))


def cells(document):
    return [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]


@pytest.mark.parametrize(
    ("scenario", "vat"), [("nova", True), ("shop", False), ("hotel", True), ("consultancy", True)]
)
def test_every_key_agrees_with_the_stored_ledger_and_no_two_are_alike(scenario, vat):
    game = played(2, scenario=scenario, level=4, vat=vat)
    sheets, rate = Worksheets(game), game.rules.economy.tax.vat_rate
    for topic in TOPICS:
        printed = sheets.on(topic, 2)
        assert [(sheet.topic, sheet.number) for sheet in printed] == [(topic, 2)] * 2
        assert printed[0].exercises[-1].blanks != printed[1].exercises[-1].blanks
        for team, _, _, exercises in printed:
            entries = entries_of(team, [0, 1]), entries_of(team, [2])
            for exercise in exercises:
                Journal(*entries, team.turns.get(number=2).facts["sold"], rate, exercise).check()


def test_both_files_hold_each_sheet_then_each_key_and_a_name_stays_text():
    game, name = played(), "<b>&Co</b>"
    game.teams.filter(number=1).update(name=name)
    browser = staff_browser(game.teacher)
    address = url("reports:worksheet", game, "income_statement", "pdf")
    assert url("reports:worksheets", game) in browser.get(url("reports:documents", game)).text
    assert address in browser.get(url("reports:worksheets", game)).text
    result = euros(game.teams.get(number=1).turns.get(number=1).facts["net_income"])

    pages = [p.extract_text() for p in PdfReader(BytesIO(download(browser, address).content)).pages]
    assert [name in page for page in pages] == [True, False, True, False]
    holds_result = ["".join(result.split()) in "".join(page.split()) for page in pages]
    assert holds_result == [False, False, True, True]

    document = editable(game, "income_statement")
    titles = [each.text for each in document.paragraphs if each.style.name == "Heading 1"]
    assert [name in title for title in titles] == [True, False, True, False]
    answers = [row[2] for row in cells(document) if row[0] == "Résultat net"]
    assert answers[:5] == ["", "", "", "", result]


def test_a_sheet_printed_again_is_the_same_until_its_round_is_replayed():
    game = new_game()
    seat = new_seat(game, "Léa")
    close_rounds(game)
    first = cells(editable(game, "break_even"))
    close_rounds(game)
    assert (
        cells(editable(game, "break_even", tour=1)) == first != cells(editable(game, "break_even"))
    )
    second = cells(editable(game, "break_even"))
    reopen_round(game.pk, 2)
    decide(seat, marketing=123_400)
    assert cells(editable(game, "break_even")) != second


def decide(seat, **levers):
    submit_decision(seat, stamp_of(seat), {"price": 5900, "production": 4000} | levers)
    close_rounds(seat.game)
    seat.game.refresh_from_db()


def test_a_team_that_sold_nothing_gets_another_sheet_and_the_key_says_so():
    game = new_game()
    decide(new_seat(game, "Léa"), production=0)
    game.refresh_from_db()
    sheets = Worksheets(game).on("break_even", 1)
    assert [sheet.topic for sheet in sheets] == ["income_statement", "break_even"]
    assert sum("sujet choisi" in block.text for block in outline(sheets, "break_even", 1)) == 1


def test_nothing_is_printed_before_a_round_has_closed():
    game = new_game()
    page = staff_browser(game.teacher).get(
        url("reports:worksheet", game, "vat", "pdf"), follow=True
    )
    assert page.redirect_chain == [(url("reports:worksheets", game), 302)]
    assert ".pdf" not in page.text
