"""The rules of competition mode, tried on a championship's own games."""

import pytest
from django.utils import timezone

from arena.games.rounds.deadlines import close_due_rounds
from arena.games.rounds.drafts import DraftConflictError, save_draft, withdraw_decision
from arena.games.rounds.event_cards import deck_of, play_card
from arena.games.rounds.undoing import reopen_round
from arena.games.seats.seating import change_team
from arena.tests import classroom
from arena.tests.classroom import text_of, url
from common.refusals import RefusedError
from competition.championship.registration import seats_of
from competition.championship.rounds import close_stage_round
from competition.championship.tests import contest
from pedagogy.debrief.background import replays_are_open
from pedagogy.situations.answering import open_hint
from pedagogy.tests.pupils import answer_well, open_attempts

pytestmark = pytest.mark.django_db


def test_a_decision_is_locked_and_stamped_and_a_round_stays_closed():
    championship = contest.launched(2)
    member = championship.captains[0]
    decision, seat = contest.submit(member, cents_more=100), seats_of(member).get()
    with pytest.raises(DraftConflictError):
        save_draft(seat, classroom.stamp_of(seat), decision | {"price": 9000})
    with pytest.raises(RefusedError):
        withdraw_decision(seat, classroom.stamp_of(seat))
    close_stage_round(championship.pk, 1, 1)
    with pytest.raises(RefusedError):
        reopen_round(seat.game_id, 1)
    turn = seat.team.turns.get(number=1)
    assert turn.played == decision and turn.submitted_at < turn.round.closed_at
    desk = classroom.staff_browser(championship.organiser)
    page = desk.get(url("championship:desk_group", championship, 1, 1))
    assert f"{turn.submitted_at:%M:%S}" in text_of(page)


def test_a_deadline_binds_a_group_that_is_still_waiting_for_its_closing():
    championship = contest.new_championship(2, situations=True)
    contest.launch_next(championship)
    member = championship.captains[0]
    seat = seats_of(member).get()
    championship.games().update(deadline=timezone.now())
    with pytest.raises(RefusedError, match="trop tard"):
        contest.submit(member, cents_more=100)
    with pytest.raises(RefusedError, match="trop tard"):
        answer_well(seat)
    close_due_rounds()
    assert seat.team.turns.get(number=1).source == "suggested"
    contest.submit(member, cents_more=100)
    assert seat.team.turns.get(number=2).submitted_at


def test_hints_stop_at_level_three_and_teammates_share_the_quota():
    championship = contest.new_championship(2, hint_quota=4, situations=True)
    members = championship.captains[0], contest.new_teammate(championship.captains[0], "Sam")
    contest.launch_next(championship)
    lea, sam = (seats_of(member).get() for member in members)
    key = open_attempts(lea)[0].key
    for level in (1, 2, 3):
        open_hint(lea, 1, key, level)
    with pytest.raises(RefusedError, match="niveau 3"):
        open_hint(lea, 1, key, 4)
    open_hint(sam, 1, key, 1)
    with pytest.raises(RefusedError, match="tous ses indices"):
        open_hint(sam, 1, key, 2)


def test_the_sandbox_and_what_if_wait_for_the_podium():
    championship = contest.launched(2)
    contest.play_stage(championship)
    game, browser = championship.games().get(), contest.member_browser(championship.captains[0])
    browser.get(url("championship:play", championship, 1))
    assert not replays_are_open(game)
    assert browser.get(url("sandbox", game)).status_code != 200
    contest.play_to_the_podium(championship)
    assert replays_are_open(game)
    assert browser.get(url("sandbox", game)).status_code == 200


def test_no_card_is_played_and_nobody_enters_or_sees_a_rival_team():
    championship = contest.launched(2)
    seat, rival = (seats_of(member).get() for member in championship.captains)
    event = next(iter(deck_of(classroom.new_game())))
    with pytest.raises(RefusedError):
        play_card(seat.game_id, 1, event, None)
    with pytest.raises(RefusedError, match="figées"):
        change_team(seat.game_id, seat.pk, rival.team.number)
    assert rival.name not in classroom.pupil_browser(seat).get(url("play:team", seat.game)).text
