import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.economy.deciding.projection import FORECAST_HIDERS
from arena.economy.standpoint import standpoint
from arena.engine.accounting import accounts
from arena.engine.planning.forecast import forecast
from arena.games.activities import offered_activities, set_activity_options, switch_activity
from arena.games.rounds.postings import entries_of
from arena.games.rounds.replay import replay_game
from arena.games.rounds.undoing import end_practice, reopen_round
from arena.scenarios.economy import is_on_engine
from arena.scenarios.registry import installed_scenarios
from arena.tests import classroom
from arena.tests.classroom import close_rounds, inputs_of, pupil_browser, text_of, url
from common.refusals import RefusedError
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.seminars.tests import hall
from pedagogy.bank.models import Move
from pedagogy.debrief.background import played_round

pytestmark = pytest.mark.django_db
REQUEST = {"action": "request", "amount": "30 000", "months": "30", "text": "Du <b>stock</b>"}
# 3,000 € a quarter, and a covenant that no company keeps.
HARSH = {"action": "offer", "amount": "30000", "months": "30", "rate": "0"}
HARSH |= {"pledge": "cash", "limit": "5 000 000 €", "text": "À prendre ou à laisser"}


def borrower(**design):
    options = {"bank": True} | design.pop("options", {})
    game = classroom.new_game(teams=1, teacher_options=options, seed="2a", **{"level": 3} | design)
    return game, classroom.new_seat(game, "Léa")


def send(browser, address, page=None, **sent):
    return browser.post(address, inputs_of(page or browser.get(address)) | sent, follow=True)


def at_bank(seat, page=None, **sent):
    return send(pupil_browser(seat), url("bank:desk", seat.game), page, **sent)


def as_banker(game, page=None, **sent):
    return send(classroom.staff_browser(game.teacher), url("bank:team", game, 1), page, **sent)


def decide(seat, **sent):
    return send(pupil_browser(seat), url("play:decide", seat.game, relire=1), **sent)


def kinds():
    return list(Move.objects.values_list("kind", flat=True))


def booked(seat, number, label="new_loan"):
    return [dict(x.lines) for x in entries_of(seat.team, [number]) if x.label == label]


def signed_loan(seat):
    at_bank(seat, **REQUEST)
    return at_bank(seat, action="sign")


TRADES = [key for key, manifest in installed_scenarios().items() if is_on_engine(manifest)]


@pytest.mark.parametrize("scenario", TRADES)
def test_in_every_trade_the_robot_lends_and_the_loan_is_booked(scenario):
    game, lea = borrower(scenario=scenario)
    page = at_bank(lea, **REQUEST | {"amount": "10000"})
    assert 'data-reason="capacity"' in page.text and "Du <b>stock</b>" in text_of(page)
    assert Move.objects.first().plan[0]["resources"]["new_loans"] == 1_000_000
    at_bank(lea, action="sign")
    close_rounds(game)
    assert booked(lea, 1) == [{accounts.BANK: 1_000_000, accounts.BANK_LOANS: -1_000_000}]


def test_a_teacher_s_loan_runs_through_forecast_breach_what_if_and_replay():
    game, lea = borrower(options={"teacher_is_banker": True})
    close_rounds(game)
    at_bank(lea, **REQUEST)
    assert (
        "bank-waiting" in classroom.staff_browser(game.teacher).get(url("teacher:game", game)).text
    )
    as_banker(game, **HARSH | {"rate": "9,5"})
    at_bank(lea, **HARSH | {"action": "counter", "rate": "0"})
    as_banker(game, **HARSH)
    before = forecast(standpoint(game, game.teams.first()).outlook, {}).closing.balances
    at_bank(lea, action="sign")
    after = forecast(standpoint(game, game.teams.first()).outlook, {}).closing.balances
    assert before[accounts.BANK_LOANS] - after[accounts.BANK_LOANS] == 2_700_000
    assert "ne serait pas tenu" in text_of(pupil_browser(lea).get(url("play:decide", game)))

    close_rounds(game)
    assert "Engagement non tenu" in text_of(pupil_browser(lea).get(url("play:results", game)))
    played = played_round(game, 2)
    what_if = game.rules.analyse(played, "1").replay({"marketing": 0})
    assert what_if["debt"] == lea.team.turns.get(number=2).facts["debt"]
    close_rounds(game, 2)
    assert booked(lea, 2, "covenant_fee")[0][accounts.BANK_SERVICES] == 27_000
    assert booked(lea, 4, "loan_called")
    assert [verdict.differences for verdict in replay_game(game)] == [[]] * 4


def test_a_seminar_s_live_page_shows_who_waits_in_any_market():
    seminar = hall.new_seminar(teacher_options={"bank": True, "teacher_is_banker": True})
    first, second = hall.markets(seminar)
    [hal] = hall.arrive(seminar, "Hal Yon")
    at_bank(hal, **REQUEST)
    teacher, live = classroom.staff_browser(first.teacher), url("seminars:live", seminar)
    assert re.findall(r'data-bank-waiting="(\w+)"', teacher.get(live).text) == [second.slug]
    at_bank(hal, action="drop")
    assert "bank-waiting" not in teacher.get(live).text


def test_reopening_keeps_that_round_s_loan_and_voids_the_next_one_s():
    game, lea = borrower()
    signed_loan(lea)
    close_rounds(game)
    signed_loan(lea)
    assert kinds().count("signed") == 2
    reopen_round(game.pk, 1)
    close_rounds(game)
    assert "est à refaire" in text_of(pupil_browser(lea).get(url("play:decide", game)))
    close_rounds(game)
    assert booked(lea, 1) and not booked(lea, 2)
    assert [verdict.differences for verdict in replay_game(game)] == [[]] * 2


def test_a_signed_loan_can_be_given_up_until_the_decision_is_submitted():
    _, lea = borrower()
    signed_loan(lea)
    at_bank(lea, action="drop")
    assert "signed_loan" not in lea.team.turns.get().opening
    page = signed_loan(lea)
    decide(lea, action="submit")
    assert "il reste signé" in text_of(at_bank(lea, page, action="drop"))


def test_a_practice_round_s_loan_does_not_outlive_it():
    game, lea = borrower(practice=True)
    signed_loan(lea)
    close_rounds(game)
    end_practice(game.pk)
    close_rounds(game)
    assert not booked(lea, 1) and not kinds()


def test_nobody_signs_an_offer_that_they_have_not_seen():
    _, lea = borrower()
    first = at_bank(lea, **REQUEST)
    at_bank(lea, **HARSH | {"action": "counter", "amount": "20000"})
    assert "vient de changer" in text_of(at_bank(lea, first, action="sign"))
    assert kinds() == ["request", "offer", "counter", "offer"]


def test_a_refused_counter_leaves_the_offer_and_the_robot_takes_what_is_left_waiting():
    game, lea = borrower(options={"teacher_is_banker": True})
    at_bank(lea, **REQUEST)
    as_banker(game, **HARSH)
    at_bank(lea, **HARSH | {"action": "counter", "pledge": ""})
    as_banker(game, action="refuse", **{"refusal-text": "Non"})
    assert 'value="sign"' in at_bank(lea, **HARSH | {"action": "counter"}).text
    classroom.staff_browser(game.teacher).post(url("bank:teacher", game), {"banker": "robot"})
    at_bank(lea, **HARSH | {"action": "counter"})  # One too many.
    assert kinds() == ["request", "offer", "counter", "refusal", "counter", "offer"]


def test_bad_figures_are_named_and_a_preview_sends_nothing():
    _, lea = borrower()
    for sent in {"amount": "30.000"}, {"amount": "9 999 999"}, {"months": "24,5"}, {"text": " "}:
        assert 'aria-invalid="true"' in at_bank(lea, **REQUEST | sent).text
    assert "avec un prêt de 30 000 €" in text_of(at_bank(lea, **REQUEST | {"action": "preview"}))
    assert not kinds()


def test_the_lever_lends_nothing_and_with_roles_only_finance_negotiates():
    game, lea = borrower(options={"roles": True})
    tom = classroom.new_seat(game, "Tom")
    assert "se négocie. Remettez" in text_of(decide(lea, action="save", borrowing="9000"))
    assert lea.team.turns.get().draft is None
    assert "revient à Léa" in text_of(at_bank(tom, **REQUEST, round=1, talks=0))
    assert not kinds()


def test_opening_the_bank_takes_a_typed_loan_out_of_a_draft_and_waits_for_a_submitted_one():
    game, lea = borrower(options={"bank": False})
    [bank] = [each for each in offered_activities(game) if each.key == "bank"]
    decide(lea, action="submit", borrowing="9000")
    with pytest.raises(RefusedError, match=lea.team.name):
        switch_activity(game.pk, bank, is_on=True)
    decide(lea, action="withdraw")
    browser, address = pupil_browser(lea), url("play:decide", game, relire=1)
    left_open = browser.get(address)
    switch_activity(game.pk, bank, is_on=True)
    send(browser, address, left_open, action="save", marketing="7000")
    close_rounds(game)
    assert lea.team.turns.get(number=1).played["marketing"] == 700_000
    assert not booked(lea, 1)


def test_a_hidden_forecast_stays_hidden_at_the_bank(monkeypatch):
    _, lea = borrower()
    monkeypatch.setattr(FORECAST_HIDERS, "_ranked", [(0, lambda game, number: True)])
    pages = at_bank(lea, **REQUEST | {"action": "preview"}), at_bank(lea, **REQUEST)
    assert not any("financing-plan" in page.text for page in pages)
    assert (
        "<strong>" not in pages[1].text.partition('data-reason="capacity"')[2].partition("</ul>")[0]
    )
    assert 'data-reason="cash"' in pages[1].text


def test_the_bank_is_offered_only_where_a_team_can_borrow():
    for design in {"level": 2}, {"scenario": "minuit"}:
        assert "bank" not in [each.key for each in offered_activities(classroom.new_game(**design))]


def test_an_erased_pupil_s_loan_stays_without_their_name_or_words():
    game, lea = borrower()
    signed_loan(lea)
    request = export_record(PupilRecord([lea]))["bank.move"][0]
    assert request["text"] == REQUEST["text"] and "advice" not in request
    erase_record(PupilRecord([lea]))
    assert set(Move.objects.values_list("author", "text")) == {("Élève effacé", ""), ("", "")}
    set_activity_options(game.pk, bank=False)
    close_rounds(game)
    assert booked(lea, 1)


def test_no_query_is_added_for_a_further_move():
    game, lea = borrower()
    teacher = classroom.staff_browser(game.teacher)
    pages = [(teacher, url("bank:teacher", game)), (teacher, url("bank:team", game, 1))]
    pages.append((pupil_browser(lea), url("bank:desk", game)))
    counts = []
    for sent in REQUEST, HARSH | {"action": "counter"}:
        at_bank(lea, **sent)
        with CaptureQueriesContext(connection) as made:
            assert {browser.get(address).status_code for browser, address in pages} == {200}
        counts.append(len(made))
    assert counts[0] == counts[1]
