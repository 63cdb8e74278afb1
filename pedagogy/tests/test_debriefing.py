"""When a debrief is worked out, and what of it may be read."""

import pytest
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, text_of, url
from common.jobs.models import Job
from common.jobs.tests.waiting import finish_jobs, run_next_task
from pedagogy.debrief import background
from pedagogy.debrief.background import read_debrief
from pedagogy.models import StoredDebrief
from pedagogy.tests.pupils import finish_debriefs

pytestmark = pytest.mark.django_db


def test_a_debrief_that_somebody_waits_for_goes_first_and_is_queued_once():
    games = [new_game(teams=1) for _ in range(2)]
    lea = pupil_browser(new_seat(games[1], "Léa"))
    for game in games:
        close_rounds(game)
    for _ in range(2):
        lea.get(url("debrief", games[1]))
    assert DBTaskResult.objects.count() == 2
    run_next_task()
    assert StoredDebrief.objects.get().team.game == games[1]


def test_a_missing_debrief_is_asked_for_by_its_first_reader():
    game = new_game(teams=1)
    lea = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game)
    Job.objects.all().delete()
    assert "Nous rejouons" in text_of(lea.get(url("analysis", game)))
    finish_jobs()
    assert "Talent ou chance" in text_of(lea.get(url("analysis", game)))


def test_a_round_reopened_while_its_debrief_is_worked_out_keeps_none(monkeypatch):
    game, work = new_game(teams=1), background.findings_of
    close_rounds(game)

    def overtaken(*given):
        reopen_round(game.pk, 1)
        close_rounds(game)
        return work(*given)

    monkeypatch.setattr(background, "findings_of", overtaken)
    run_next_task()
    assert not StoredDebrief.objects.exists() and Job.objects.count() == 1


def test_it_is_worked_out_once_a_team_and_redone_after_a_reopening(monkeypatch):
    game, done = new_game(), []
    work = background.findings_of
    monkeypatch.setattr(
        background, "findings_of", lambda *given: done.append(given[-1]) or work(*given)
    )
    team = game.teams.first()
    close_rounds(game)
    finish_debriefs(game)
    finish_debriefs(game)
    assert done == ["1", "2"]

    reopen_round(game.pk, 1)
    team.turns.filter(number=1).update(draft={"price": 7777, "production": 1000})
    close_rounds(game, 2)
    assert read_debrief(game, team, 1) is None
    finish_debriefs(game)
    first, second = (team.turns.get(number=number).facts["net_income"] for number in (1, 2))
    assert read_debrief(game, team, 1).why.end == first
    assert sum(step.amount for step in read_debrief(game, team, 2).why.steps) == second - first


def test_the_page_shows_progress_and_the_correction_meanwhile():
    game = new_game(teams=1)
    lea = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game)
    waiting, poll = lea.get(url("analysis", game)), reverse("progress", args=[Job.objects.get().pk])
    assert '<meta http-equiv="refresh"' in waiting.text and poll in waiting.text
    redrawn = lea.get(url("analysis", game), headers={"HX-Request": "true"})
    assert poll in redrawn.text and "http-equiv" not in redrawn.text
    assert "Nous rejouons" in text_of(waiting)
    assert "Correction" in text_of(lea.get(url("debrief", game)))
    assert "HX-Trigger" not in lea.get(poll)
    finish_debriefs(game)
    assert "finished" in lea.get(poll)["HX-Trigger"]
    ready = lea.get(url("analysis", game))
    assert "http-equiv" not in ready.text
    assert "Talent ou chance" in text_of(ready)


def test_replays_stay_closed_until_every_game_on_the_seed_is_over():
    design = {"teams": 1, "rounds": 4, "mode": "competition", "seed": "ab" * 16}
    game, twin = new_game(**design), new_game(**design)
    lea = pupil_browser(new_seat(game, "Léa"))

    def is_open():
        finish_debriefs(game)
        pages = text_of(lea.get(url("analysis", game)))
        assert "Pourquoi le résultat a bougé" in pages
        pages += text_of(lea.get(url("final_debrief", game), follow=True))
        signs = {"Pouvait-on" in pages, "tirage" in pages}
        (answer,) = signs | {lea.get(url("sandbox", game)).status_code == 200}
        return answer

    close_rounds(game)
    assert not is_open()
    close_rounds(game, 3)
    assert not is_open()
    close_rounds(twin, 4)
    assert is_open()
