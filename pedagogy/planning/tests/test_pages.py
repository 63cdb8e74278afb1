"""Planning through its pages: the pro-forma, the hidden forecast, and a budget up to its mark."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from arena.games.activities import set_activity_options
from arena.games.rounds.undoing import end_practice, reopen_round
from arena.models import Seat
from arena.scenarios.economy import is_on_engine
from arena.scenarios.registry import installed_scenarios
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    url,
)
from common.jobs.tests.waiting import download
from common.numbers import number
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.reports.budget_part import BUDGET_PART
from dashboard.reports.models import Absence
from pedagogy.planning.models import Budget
from pedagogy.situations.situation_sets import situation_set_of

pytestmark = pytest.mark.django_db
TRADES = [key for key, each in installed_scenarios().items() if is_on_engine(each)]


class Student:
    def __init__(self, game, name="Léa"):
        self.game, self.seat = game, new_seat(game, name)
        if not self.seat.team:  # A late joiner waits for the teacher.
            self.seat.status, self.seat.team = Seat.Status.ACTIVE, game.teams.first()
            self.seat.save()
        self.browser = pupil_browser(self.seat)

    def get(self, name, *arguments, **query):
        return self.browser.get(url(name, self.game, *arguments, **query))

    def post(self, name, values, **options):
        return self.browser.post(url(name, self.game), values, **options)

    def decide(self, headers=None, **levers):
        page = self.get("play:decide")
        typed = {cell.control.name: cell.text for cell in page.context["sheet"].cells} | levers
        return self.post("play:decide", inputs_of(page) | typed, headers=headers)

    def start(self):
        self.post("budget:start", {"round": self.game.open_round})
        return self

    def answer(self):
        answers = self.budget.exercise.answers
        cells = {
            f"{line}-{column}": round(amount / 100)
            for line, amounts in answers.items()
            for column, amount in enumerate(amounts, 1)
        }
        return self.post("budget:own", inputs_of(self.get("budget:own")) | cells)

    @property
    def budget(self):
        return self.seat.budgets.latest("round_number")


def game_with(options, **design):
    return new_game(teacher_options=options, seed="2a", **design)


def last_rows(response):
    return {row.line: row.amounts for _, rows in response.context["sections"] for row in rows}


@pytest.mark.parametrize("trade", TRADES)
def test_every_trade_plans_budgets_and_meets_its_ledger(trade):
    options = {"planning": True, "budget": True, "forecast_hidden": "never"}
    game = game_with(options, scenario=trade, level=4, vat=True)
    lea = Student(game)
    for kind in ("cash", "income"):
        set_activity_options(game.pk, budget_kind=kind)
        lea.decide()
        foreseen = lea.get("play:decide").context["projection"].facts
        income, sheet = (last_rows(lea.get("planning:statement", k)) for k in ("resultat", "bilan"))
        assert income["net_income"][1] == foreseen["net_income"]
        assert income["revenue"][0] < income["revenue"][1] <= income["revenue"][2]
        assert sheet["total_assets"] == sheet["total_liabilities"]
        cash = last_rows(lea.get("planning:statement", "tresorerie"))
        in_bank = sheet.get("cash", [0] * 3)[1] - sheet.get("bank_credit", [0] * 3)[1]
        assert cash.get("final_bank", cash["closing_bank"])[-1] == in_bank

        lea.start().answer()
        close_rounds(game)
        assert lea.budget.score == 20
        ledger = dict(lea.get("budget:correction", game.closed_rounds).context["ledger"])
        posted = lea.seat.team.postings.last()
        if kind == "cash":
            assert ledger["final_bank"][2] == posted.balances.get("512", 0)
        else:
            assert ledger["net_income"][2] == lea.seat.team.turns.get(number=2).facts["net_income"]
    page = lea.get("planning:statement", "financement")
    assert len(page.context["years"]) == 3 and 'data-line="closing_cash"' in page.text


def test_a_game_shows_nothing_until_its_teacher_asks():
    lea = Student(game := game_with({"hint_cap": None}, level=3))
    assert "previsionnel" not in lea.get("play:decide").text
    assert {lea.get(name).status_code for name in ("planning:pro_forma", "budget:own")} == {404}
    set_activity_options(game.pk, planning=True)
    assert url("planning:pro_forma", game) in lea.get("play:decide").text
    assert lea.get("planning:statement", "financement").status_code == 404


def test_the_workbook_follows_the_saved_decision():
    lea = Student(game := game_with({"planning": True}))
    for price in (61, 62):
        lea.decide(price=str(price))
        book = load_workbook(BytesIO(download(lea.browser, url("planning:workbook", game)).content))
        assert book["Hypothèses"]["B4"].value == price
    assert book["Compte de résultat"]["B5"].data_type == "f"


def test_a_hidden_forecast_is_on_no_page():
    game = game_with({"planning": True}, level=4)
    lea = Student(game)
    lea.decide(expected_sales="2 517")
    facts = lea.get("play:decide").context["projection"].facts
    figures = [number(abs(facts[key]) / 100) for key in ("net_income", "net_cash", "revenue")]

    def pages():
        yield lea.decide(headers={"HX-Request": "true"})
        yield from (lea.get("play:decide"), lea.get("play:decide", relire=""))
        for key in ("resultat", "tresorerie", "bilan", "financement"):
            yield lea.get("planning:statement", key)

    def leaks(page):
        return any(figure in page.text for figure in figures)

    assert sum(map(leaks, pages())) >= 5
    set_activity_options(game.pk, budget=True, budget_kind="income")
    lea.start()
    assert [leaks(page) for page in (*pages(), lea.get("budget:own"))] == [False] * 8, figures
    assert lea.get("planning:workbook").status_code == 302
    assert lea.get("budget:correction", 1).status_code == 404
    assert "answers" not in repr(export_record(PupilRecord([lea.seat])))
    sheets = load_workbook(BytesIO(lea.get("budget:file").content))
    assert {row[1] for row in sheets["Budget"].iter_rows(min_row=4, values_only=True)} == {None}


def test_no_situation_quotes_a_hidden_forecast():
    def posed(options):
        game = game_with(options, level=3, teams=1)
        close_rounds(game, 3)
        return situation_set_of(game, game.teams.human().get(), 4).situations

    assert "cash_crunch" in posed({"budget": True, "budget_rounds": [3]})
    assert "cash_crunch" not in posed({"budget": True, "budget_rounds": [4]})


def test_a_teammate_s_edit_costs_no_point():
    lea = Student(game := game_with({"budget": True})).start()
    lea.answer()
    lea.decide(price="71")
    assert lea.get("budget:own").context["is_outdated"]
    close_rounds(game)
    assert (lea.budget.score, lea.budget.is_off_decision) == (20, True)


def test_a_bad_cell_an_old_tab_and_a_late_form_lose_nothing():
    lea = Student(game := game_with({"budget": True})).start()
    old_tab = inputs_of(lea.get("budget:own"))
    page = lea.post("budget:own", old_tab | {"staff_paid-1": "1 200,5", "staff_paid-2": "1.200"})
    assert inputs_of(page)["staff_paid-2"] == "1.200" and "data-refusal" in page.text
    lea.post("budget:own", old_tab | {"staff_paid-3": "7"})
    assert lea.budget.cells["staff_paid"] == [120_050, None, 700]
    close_rounds(game)
    late = lea.post("budget:own", old_tab | {"staff_paid-3": "8"}, headers={"HX-Request": "true"})
    assert "data-unsaved" in late.text and lea.budget.cells["staff_paid"][2] == 700


def test_the_blank_file_comes_back_filled():
    lea = Student(game_with({"budget": True})).start()
    book = load_workbook(BytesIO(lea.get("budget:file").content))
    for row in book["Budget"].iter_rows():
        if row[0].value == "Charges de personnel":
            row[1].value, row[3].value = 22_500, 22_500.004
    book.save(file := BytesIO())
    lea.post("budget:upload", {"round": 1, "file": SimpleUploadedFile("b.xlsx", file.getvalue())})
    assert lea.budget.cells["staff_paid"] == [2_250_000, None, 2_250_000]
    assert lea.budget.filled == 2


def test_who_is_marked_and_what_a_reopening_takes_back():
    game = game_with({"budget": True})
    lea, sam, tom = (Student(game, name) for name in ("Léa", "Sam", "Tom"))
    for each in (lea, sam):
        each.start().answer()
    close_rounds(game)
    late = Student(game, "Zoé")
    assert BUDGET_PART.scores(game) == {lea.seat.pk: 20, sam.seat.pk: 20, tom.seat.pk: 0}

    lea.get("budget:correction", 1)
    reopen_round(game.pk, 1)
    game.refresh_from_db()
    assert BUDGET_PART.scores(game) == {}
    for each in (lea, sam):
        shown = '{"staff_paid-1": 1}'
        each.post("budget:own", {"round": 1, "shown": shown})  # It empties that cell.
    close_rounds(game)
    scores = BUDGET_PART.scores(game)
    assert scores[lea.seat.pk] == 20 > scores[sam.seat.pk] > 19

    close_rounds(game)
    Absence.objects.create(seat=lea.seat, round_number=2, is_excused=True)
    scores = BUDGET_PART.scores(game)
    assert (scores[lea.seat.pk], scores[late.seat.pk]) == (20, 0)
    erase_record(PupilRecord([lea.seat]))
    assert not Budget.objects.filter(seat=lea.seat.pk)


def test_a_student_who_changes_team_keeps_the_mark_and_loses_the_books():
    lea = Student(game := game_with({"budget": True})).start()
    lea.answer()
    close_rounds(game)
    other = game.teams.human().exclude(pk=lea.seat.team_id).get()
    Seat.objects.filter(pk=lea.seat.pk).update(team=other)
    page = lea.get("budget:correction", 1)
    assert page.context["marking"].score == 20 and 'id="ledger"' not in page.text


def test_a_practice_round_leaves_no_budget():
    game = game_with({"budget": True}, practice=True)
    Student(game).start().answer()
    close_rounds(game)
    assert BUDGET_PART.scores(game) == {}
    end_practice(game.pk)
    assert not Budget.objects.exists()


def test_the_teacher_sets_the_exercise_and_reads_the_class_in_a_fixed_number_of_queries():
    game = game_with({"budget": True})
    desk, address = staff_browser(game.teacher), url("budget:teacher", game)
    choices = {"budget_kind": "income", "budget_rounds": [1, 2], "forecast_hidden": "always"}
    desk.post(address, choices)
    game.refresh_from_db()
    assert game.teacher_options.items() >= choices.items()

    counts = []
    for number_, names in enumerate((["Léa"], ["Sam", "Tom", "Zoé"]), 1):
        for name in names:
            Student(game, name).start().answer()
        close_rounds(game)
        desk.get(address)  # It shows the form's message, and fills the caches.
        with CaptureQueriesContext(connection) as queries:
            page = desk.get(address, {"tour": number_})
            BUDGET_PART.scores(game)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    links = re.findall(rf'href="({address}/\d+)"', page.text)
    assert [desk.get(link).status_code for link in links] == [200] * 4
