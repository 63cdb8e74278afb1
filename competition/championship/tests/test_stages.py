from datetime import timedelta
from threading import Thread

import pytest
from django.db import connection
from django.utils import timezone

from arena.extensions import CLOSING_STEPS
from arena.games.rounds.deadlines import close_due_rounds
from arena.games.rounds.drafts import TooLateError
from arena.models import Game, Learner, Seat, Team, Turn
from common.refusals import RefusedError
from competition.championship import organising, rounds
from competition.championship.launching import launch_stage
from competition.championship.models import Championship, Member
from competition.championship.progress import Progress
from competition.championship.registration import seats_of
from competition.championship.rounds import close_stage_round, set_calendar
from competition.championship.rulings import release_standings, withdraw_team
from competition.championship.tests import contest
from competition.championship.tests.contest import names
from competition.models import Scoring
from pedagogy.situations.options import situation_options

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("teams", "size", "qualifiers", "groups"),
    [
        (2, 4, 2, [[2]]),
        (7, 3, 1, [[3, 2, 2], [3]]),
        (33, 8, 2, [[7, 7, 7, 6, 6], [5, 5], [4]]),
        (256, 12, 1, [[12] * 14 + [11] * 8, [11, 11], [2]]),
    ],
)
def test_a_field_plays_to_a_winner(teams, size, qualifiers, groups):
    championship = contest.launched(
        teams, group_size=size, qualifiers=qualifiers, situations=teams < 8
    )
    progress = contest.play_to_the_podium(championship)
    assert [[len(group.drawn) for group in state.groups] for state in progress.stages] == groups
    for before, after in zip(progress.stages, progress.stages[1:], strict=False):
        best = {name for group in before.groups for name in names(group.rows[:qualifiers])}
        assert set(names(after.rows)) == best
    assert [row.place for row in progress.podium] == [1, 2, 3][: groups[-1][0]]
    assert progress.podium[0].ipg == max(row.ipg for row in progress.current.rows)


def test_groups_share_a_market_and_a_seed_that_the_next_stage_does_not_reuse():
    championship = contest.launched(9, group_size=5, hint_quota=4)
    first, second = championship.games().order_by("pk")
    assert [game.teams.count() for game in (first, second)] == [5, 5]
    assert [game.teams.exclude(temperament="").count() for game in (first, second)] == [0, 1]
    assert (first.seed, first.snapshot_id) == (second.seed, second.snapshot_id)
    assert (
        first.mode,
        situation_options(first).hint_cap,
        situation_options(first).hint_quota,
        first.code,
    ) == ("competition", 3, 4, None)
    contest.play_stage(championship)
    contest.launch_next(championship)
    assert championship.games().last().seed != first.seed


def test_the_ipg_qualifies_and_the_draw_settles_only_a_full_tie():
    championship = contest.launched(6, group_size=3, qualifiers=1)
    played, idle = Progress(championship).current.groups
    contest.submit(played.drawn[0].members.get(), cents_more=-4000)  # Far under its cost.
    contest.play_stage(championship)
    after, tied = Progress(championship).current.groups
    assert after.rows[-1].entry == played.drawn[0] and not after.rows[-1].is_by_lot
    assert [row.entry for row in tied.rows] == idle.drawn
    assert [(row.is_by_lot, row.is_qualified) for row in tied.rows] == [
        (True, True),
        (True, False),
        (True, False),
    ]


def test_a_withdrawn_team_leaves_its_company_and_its_place():
    championship = contest.launched(6, group_size=3, qualifiers=1)
    first, second, _ = Progress(championship).current.groups[0].drawn
    withdraw_team(first)
    withdraw_team(first)
    assert Seat.objects.get(learner__memberships__entry=first).status == Seat.Status.REMOVED
    contest.play_stage(championship)
    field = Progress(championship).next_field
    assert second in field and first not in field
    assert Turn.objects.get(team__name=first.name, number=4).source == Turn.Source.REPEATED


def test_a_withdrawal_in_the_final_does_not_rewrite_the_groups():
    championship = contest.launched(5, group_size=3, qualifiers=1)
    contest.play_stage(championship)
    contest.launch_next(championship)
    gone, last = Progress(championship).contenders
    loser = next(row.entry for row in Progress(championship).stages[0].rows if row.place == 2)
    withdraw_team(gone)
    for entry, message in ((last, "ne pourrait plus se jouer"), (loser, "déjà éliminée")):
        with pytest.raises(RefusedError, match=message):
            withdraw_team(entry)
    progress = contest.play_to_the_podium(championship)
    assert names(progress.podium) == [last.name]
    assert progress.path_of(gone)[0][2].is_qualified
    with pytest.raises(RefusedError, match="proclamé"):
        withdraw_team(last)


def test_a_stage_waits_for_what_comes_before_it():
    championship = contest.new_championship(1)
    with pytest.raises(RefusedError, match=r"au moins 2 équipes\. Laissez les inscriptions"):
        contest.launch_next(championship)
    for name in "BCDE":
        contest.new_team(championship, name)
    with pytest.raises(RefusedError, match="Fermez d’abord"):
        launch_stage(championship.pk, 1)
    with pytest.raises(RefusedError, match=r"n’éliminerait personne.*Qualifiez-en 2 ou moins"):
        contest.launch_next(championship, qualifiers=3)  # Five teams make groups of 3 and 2.
    assert not Game.objects.exists()
    contest.launch_next(championship)
    with pytest.raises(RefusedError, match="n’est pas finie"):
        contest.launch_next(championship)
    with pytest.raises(RefusedError, match="n’est pas clos"):
        release_standings(championship.pk, 1, 1)
    with pytest.raises(RefusedError, match="tour précédent"):
        close_stage_round(championship.pk, 1, 2)


@pytest.mark.django_db(transaction=True)
def test_launching_and_closing_twice_at_once_happen_once():
    championship = contest.new_championship(5)
    organising.close_registration(championship.pk)
    failures = []

    def click():
        try:
            launch_stage(championship.pk, 1)
            close_stage_round(championship.pk, 1, 1)
        except Exception as error:
            failures.append(error)
        connection.close()

    clicks = [Thread(target=click) for _ in range(2)]
    for action in (Thread.start, Thread.join):
        for each in clicks:
            action(each)
    assert failures == []
    assert [game.open_round for game in Game.objects.all()] == [2, 2]
    assert Seat.objects.count() == 5


def test_a_group_that_fails_to_close_undoes_no_other(monkeypatch):
    championship = contest.launched(5)
    first, second = championship.games().order_by("pk")

    def fail(closed):
        if closed.game == second:
            raise OSError

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(CLOSING_STEPS, "_ranked", [*CLOSING_STEPS._ranked, (99, fail)])
        close_stage_round(championship.pk, 1, 1)
    assert [each.round.game for each in Scoring.objects.all()] == [first]
    assert Progress(championship).current.open_round == 1
    close_stage_round(championship.pk, 1, 1)
    assert [game.open_round for game in championship.games()] == [2, 2]


def test_no_group_can_submit_once_the_first_has_its_results(monkeypatch):
    championship = contest.launched(5)
    last = championship.games().order_by("pk").last()
    member = next(each for each in championship.captains if seats_of(each).get().game == last)

    def interrupt():
        raise OSError

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(rounds, "let_others_write", interrupt)
        close_stage_round(championship.pk, 1, 1)
    with pytest.raises(TooLateError):
        contest.submit(member)
    close_due_rounds()
    assert [(game.open_round, game.deadline) for game in championship.games()] == [(2, None)] * 2
    contest.submit(member)


@pytest.fixture
def clock(monkeypatch):
    """`clock(n)` is n hours from now; `clock.move_to(n)` makes it the present."""
    start = timezone.now()

    def at(hours):
        return start + timedelta(hours=hours)

    at.move_to = lambda hours: monkeypatch.setattr(timezone, "now", lambda: at(hours))
    return at


def states(championship):
    return list(championship.games().values_list("open_round", "deadline"))


def test_the_calendar_closes_every_group_and_repeats_a_missed_decision(clock):
    championship = contest.new_championship(5)
    contest.launch_next(championship, deadlines={1: clock(1), 2: clock(2)})
    captain = championship.captains[0]
    decision = contest.submit(captain, cents_more=123)
    close_due_rounds()
    assert states(championship) == [(1, clock(1))] * 2
    clock.move_to(1)
    close_due_rounds()
    assert states(championship) == [(2, clock(2))] * 2
    clock.move_to(2)
    close_due_rounds()
    assert states(championship) == [(3, None)] * 2
    missed = Turn.objects.get(team__name=captain.entry.name, number=2)
    assert (missed.source, missed.played["price"]) == ("repeated", decision["price"])


def test_an_outage_closes_one_round_and_not_all_those_missed(clock):
    championship = contest.new_championship(5)
    contest.launch_next(championship, deadlines={number: clock(number) for number in (1, 2, 3)})
    clock.move_to(2.5)
    close_due_rounds()
    close_due_rounds()
    assert states(championship) == [(2, None)] * 2
    set_calendar(championship.pk, 1, {2: clock(4)})
    assert states(championship) == [(2, clock(4))] * 2


@pytest.mark.parametrize(
    ("hours", "message"), [((-1, 2), "tour 1.*à venir"), ((2, 1), "tour 2.*après la précédente")]
)
def test_a_calendar_runs_forward(clock, hours, message):
    championship = contest.new_championship(2)
    with pytest.raises(RefusedError, match=message):
        contest.launch_next(championship, deadlines=dict(enumerate(map(clock, hours), 1)))
    assert not championship.stages.exists()


def test_a_licence_is_needed_to_create_but_never_to_go_on(monkeypatch):
    championship = contest.new_championship(2)

    def expired(teacher):
        raise RefusedError("licence")

    monkeypatch.setattr(organising, "check_may_open_game", expired)
    monkeypatch.setattr("arena.games.opening.check_may_open_game", expired)
    contest.launch_next(championship)
    assert championship.games().count() == 1
    with pytest.raises(RefusedError, match="licence"):
        contest.new_championship()


def test_erasing_leaves_no_name():
    championship = contest.launched(2)
    close_stage_round(championship.pk, 1, 1)
    organising.erase_championship(championship.pk)
    assert not any(kind.objects.exists() for kind in (Championship, Member, Game, Seat, Learner))


def test_an_emblem_and_a_colour_follow_a_team_to_the_final():
    championship = contest.launched(6, group_size=3, qualifiers=1)
    for team in Team.objects.human():  # All alike: each was alone to choose them in its group.
        team.chosen_emblem, team.chosen_colour, team.brand_version = "ghost", "red", 1
        team.save()
    contest.play_stage(championship)
    contest.launch_next(championship)
    finalists = championship.games().order_by("pk").last().teams.human()
    assert [(team.emblem, team.colour) for team in finalists] == [
        ("ghost", "red"),
        ("bolt", "orange"),
    ]
