"""Deadlines, the practice round, event cards and reopening."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from arena.games.rounds import undoing
from arena.games.rounds.deadlines import close_due_rounds, plan_deadlines
from arena.games.rounds.drafts import TooLateError, save_draft, submit_decision, withdraw_decision
from arena.games.rounds.event_cards import deck_of, play_card
from arena.games.rounds.undoing import end_practice, reopen_round
from arena.models import Posting, Turn
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    stamp_of,
    text_of,
    url,
)
from common.refusals import RefusedError
from competition.models import Scoring
from pedagogy.models import Attempt, Grade, StoredDebrief
from pedagogy.situations.extra_time import corrections_of
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db

MARCH = datetime(2030, 3, 20, 12, tzinfo=UTC)  # French clocks go forward on the 31st.


def priced(price):
    return {"price": price, "production": 4000, "marketing": 500_000}


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_to(MARCH)
    return set_to


def tick(game):
    close_due_rounds()
    close_due_rounds()
    game.refresh_from_db()
    return game.open_round, game.deadline


@pytest.mark.parametrize(
    ("zone", "utc_hours"), [("Europe/Paris", (17, 16)), ("America/Martinique", (22, 22))]
)
def test_weekly_deadlines_keep_their_local_hour_and_each_closes_once(clock, zone, utc_hours):
    game = new_game()
    plan = {"time_zone": zone, "round_1": "2030-03-27T18:00", "every": 7}
    staff_browser(game.teacher).post(url("teacher:schedule", game), plan)
    first = datetime(2030, 3, 27, utc_hours[0], tzinfo=UTC)
    clock(first - timedelta(seconds=1))
    assert tick(game) == (1, first)
    clock(first)
    assert tick(game) == (2, datetime(2030, 4, 3, utc_hours[1], tzinfo=UTC))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"round_1": "2030-03-31T02:30"}, "changement d’heure"),
        ({"round_1": "2030-03-19T10:00"}, "déjà passée"),
        ({"round_1": "2030-04-02T10:00", "round_2": "2030-04-01T10:00"}, "après celle du tour 1"),
        ({"round_1": "9999-12-31T10:00", "every": 7}, "vérifiez l’année"),
    ],
)
def test_an_impossible_schedule_says_why(clock, typed, cause):
    game = new_game()
    desk = staff_browser(game.teacher)
    reply = desk.post(url("teacher:schedule", game), typed | {"time_zone": "Europe/Paris"})
    assert cause in text_of(reply)
    assert tick(game) == (1, None)


@pytest.mark.parametrize("days_down", [1.5, 10])
def test_after_downtime_one_round_closes_and_the_game_waits(clock, days_down):
    game = new_game()
    plan_deadlines(game.pk, {n: MARCH + timedelta(days=n) for n in (1, 2, 3)}, "Europe/Paris")
    clock(MARCH + timedelta(days=days_down))
    assert tick(game) == (2, None)
    assert "Reprendre les échéances" in staff_browser(game.teacher).get("/teacher").text
    plan_deadlines(game.pk, {2: (resumed := MARCH + timedelta(days=20))}, "Europe/Paris")
    assert tick(game) == (2, resumed)


def test_a_practice_round_leaves_no_trace(monkeypatch):
    reset = []
    monkeypatch.setattr(undoing, "RESETTING_STEPS", [*undoing.RESETTING_STEPS, reset.append])
    game = new_game(practice=True)
    lea, seed = new_seat(game, "Léa"), game.secret_seed
    stale = stamp_of(lea)
    submit_decision(lea, stale, priced(5000))
    close_rounds(game, 2)
    assert game.open_round == 2
    with pytest.raises(TooLateError):
        save_draft(lea, stamp_of(lea), priced(5100))

    end_practice(game.pk)
    game.refresh_from_db()
    assert (game.open_round, game.in_practice, game.secret_seed == seed) == (1, False, False)
    assert not Posting.objects.filter(round_number__gt=0).exists()
    assert not any(model.objects.exists() for model in (Scoring, Grade, Attempt, StoredDebrief))
    with pytest.raises(TooLateError):
        submit_decision(lea, stale, priced(5000))
    staff_browser(game.teacher).post(url("teacher:close", game, 1), {"practice": ""})
    close_rounds(game)
    end_practice(game.pk)
    assert lea.team.turns.get(number=1).source == "suggested"
    assert reset == [game]
    assert tick(game) == (2, None)


def test_a_card_strikes_its_team_alone_and_replays():
    game = new_game()  # At level 1 no event strikes by chance.
    key = next(
        k for k, e in deck_of(game).items() if e.scope == "company" and e.loss and not e.delay
    )
    game.teams.update(temperament="")  # All three play the suggested plan.
    desk = staff_browser(game.teacher)
    pupils = [pupil_browser(new_seat(game, name)) for name in ("Léa", "Sam")]
    for _ in range(2):
        desk.post(url("teacher:events", game, 1), {"event": key, "company": "2"})
    assert game.rounds.get().cards == [[key, "2"]]
    assert "En jeu sur Bételgeuse" in text_of(desk.get(url("teacher:events", game, 1)))
    close_rounds(game)
    results = dict(
        Turn.objects.filter(team__game=game, number=1).values_list("team__number", "facts")
    )
    title = deck_of(game)[key].title
    assert [title in text_of(b.get(url("play:results", game))) for b in pupils] == [False, True]
    assert results[2]["net_income"] < results[1]["net_income"] == results[13]["net_income"]
    call_command("replay", game.code)
    with pytest.raises(RefusedError):
        play_card(new_game(mode="competition").pk, 1, key, "2")


@pytest.fixture
def played():
    game = new_game()
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    submit_decision(lea, stamp_of(lea), priced(600))
    return game, lea, sam


def test_reopening_is_for_the_teams_picked_and_redoes_the_scores(played):
    game, lea, sam = played
    plan_deadlines(game.pk, {2: timezone.now() + timedelta(days=1)}, "Europe/Paris")
    close_rounds(game)
    scored, kept = Scoring.objects.get().standings, sam.team.turns.get(number=1).played
    for _ in range(2):
        staff_browser(game.teacher).post(url("teacher:reopen", game, 1), {"teams": [1]})
    turn = lea.team.turns.get()
    assert (turn.draft, turn.submitted_at) == (priced(600), None)
    assert not StoredDebrief.objects.exists()
    with pytest.raises(RefusedError, match="autres équipes"):
        withdraw_decision(sam, stamp_of(sam))
    assert new_seat(game, "Intrus").status == "waiting"

    submit_decision(lea, stamp_of(lea), priced(6000))
    close_rounds(game)
    again = sam.team.turns.get(number=1)
    assert (again.played, again.source) == (kept, "suggested")
    assert Scoring.objects.get().standings != scored
    assert (game.deadline, game.is_schedule_suspended, game.is_reopened) == (None, True, False)
    assert [(e.author, e.text) for e in game.log.all()] == [
        ("Mme Durand", "Tour 1 rouvert pour Altaïr.")
    ]
    call_command("replay", game.code)


def test_later_work_survives_going_back_two_rounds_and_stale_pages_are_refused(played):
    game, lea, _ = played
    stale = [stamp_of(lea)]
    close_rounds(game)
    stale.append(stamp_of(lea))
    submit_decision(lea, stale[1], priced(6200))
    close_rounds(game)
    stale.append(stamp_of(lea))
    save_draft(lea, stale[2], priced(6300))
    reopen_round(game.pk, 2)
    reopen_round(game.pk, 1)
    for number, price in enumerate((600, 6200, 6300), 1):
        for stamp in stale:
            with pytest.raises(TooLateError):
                submit_decision(lea, stamp, priced(1))
        assert lea.team.turns.get(number=number).draft == priced(price)
        close_rounds(game)


def test_a_pupil_who_saw_the_correction_cannot_answer_after_a_reopening(played):
    game, lea, sam = played
    close_rounds(game)
    corrections_of(game, lea, 1)
    reopen_round(game.pk, 1)
    with pytest.raises(RefusedError, match="correction"):
        answer_well(lea)
    assert answer_well(sam)
