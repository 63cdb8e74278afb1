from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena.games.rounds.closing import close_round
from arena.games.rounds.positions import read_round
from arena.models import Game, Learner, Round, Seminar, Turn
from arena.tests.classroom import (
    close_rounds,
    new_teacher,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from competition.ipg import WEIGHTS
from competition.models import Scoring
from dashboard.privacy.retention import expiring
from dashboard.seminars.run_sheets import run_sheets, steps_of
from dashboard.seminars.standings import seminar_ranking
from dashboard.seminars.tests import hall
from licensing.models import Institution, Licence
from pedagogy.models import Attempt
from pedagogy.situations.attempts import attempts_of

pytestmark = pytest.mark.django_db

NEW = {"title": "M1", "scenario": "nova", "level": 1, "period": "quarter", "rounds": 4}
NEW |= {"teams": 2, "bots": 1, "markets": 3}


def test_a_seminar_is_opened_listed_renamed_and_erased_as_one():
    school = Institution.objects.create(name="IAE")
    browser = staff_browser(new_teacher(institution=school))
    live = browser.post(reverse("seminars:new"), NEW).url
    seminar = Seminar.objects.get()
    assert live == url("seminars:live", seminar)
    assert [each.title for each in hall.markets(seminar)] == ["M1 · A", "M1 · B", "M1 · C"]
    seats = hall.arrive(seminar, *hall.NAMES[:3])
    assert [seat.game.market_letter for seat in seats] == ["A", "B", "C"]
    assert browser.get(reverse("teacher:games")).text.count('class="card listed"') == 1
    assert [(each.title, each.pupils) for each in expiring(school, 12)] == [("M1", 3)]

    last = seats[-1].game
    browser.post(url("teacher:settings", last), {"title": "M2", "language": "en", "hint_cap": 1})
    browser.post(url("teacher:lock", last), {"lock": ""})
    assert [
        (each.title, each.language, each.teacher_options["hint_cap"], each.is_locked)
        for each in hall.markets(seminar)
    ] == [(f"M2 · {letter}", "en", 1, True) for letter in "ABC"]

    assert "avec ses 3 marchés" in text_of(browser.get(url("teacher:erase", last)))
    browser.post(url("teacher:erase", last))
    assert not any(model.objects.exists() for model in (Seminar, Game, Learner))


def test_an_expired_licence_opens_no_seminar():
    school = Institution.objects.create(name="IAE")
    Licence.objects.create(institution=school, starts_on=date(2001, 1, 1), ends_on=date(2002, 1, 1))
    page = staff_browser(new_teacher(institution=school)).post(reverse("seminars:new"), NEW)
    assert "a pris fin" in page.text and not Seminar.objects.exists()


def test_a_colleague_reads_the_names_of_their_own_markets_only():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    close_rounds(first)
    ana, _ = hall.arrive(seminar, "Ana Roy", "Hal Yon")
    owner, colleague = staff_browser(first.teacher), staff_browser(user := new_teacher("M. Roy"))
    owner.post(url("seminars:entrust", seminar, user.pk, 1))
    assert colleague.get(url("seminars:live", seminar)).status_code == 404
    owner.post(url("teacher:invite", second))
    colleague.post(reverse("teacher:invitation", args=[hall.markets(seminar)[1].invitation]))

    for name in "seminars:live", "seminars:students":
        page = colleague.get(url(name, seminar)).text
        assert "Hal Yon" in page and "Ana Roy" not in page
    colleague.post(url("seminars:admit", seminar), {"seats": ana.pk})
    sent = {"students": f"liste-{ana.entry_id}", "team": second.teams.get(number=1).pk}
    colleague.post(url("seminars:move", seminar), sent)
    ana.refresh_from_db()
    assert (ana.game, ana.status) == (first, "waiting")
    assert colleague.post(url("seminars:split", seminar)).status_code == 403
    assert colleague.post(url("seminars:entrust", seminar, user.pk, 1)).status_code == 403
    elsewhere = f'href="{url("teacher:activities", first)}"'
    assert elsewhere not in colleague.get(url("teacher:activities", second)).text

    owner.post(url("seminars:entrust", seminar, user.pk, 1))
    assert elsewhere in colleague.get(url("teacher:activities", second)).text
    assert "Ana Roy" in colleague.get(url("seminars:students", seminar)).text


def test_the_live_screen_follows_every_market_and_puts_the_urgent_first(client):
    seminar = hall.new_seminar(level=1)
    ana, _, eva, hal = hall.arrive(seminar, "Ana Roy", "Cléo Tal", "Eva Vidal", "Hal Yon")
    teacher = staff_browser(ana.game.teacher)
    page = teacher.get(url("seminars:live", seminar))
    assert "data-need" not in page.text
    pulse = page.text.partition('hx-get="/teacher/seminaires')[2].partition('"')[0]
    pulse = "/teacher/seminaires" + pulse.replace("&amp;", "&")
    assert "HX-Trigger" not in client.get(pulse)
    hall.arrive(seminar, "Gil Xu")
    assert "HX-Trigger" in client.get(pulse)

    attempts_of(hal.game, hal, 1)
    Attempt.objects.filter(seat=hal).update(hints_opened=3)
    Turn.objects.filter(team__in=[ana.team, eva.team]).update(
        submitted_at=ana.created_at, draft=ana.game.rules.standing_decision(*_start(ana.game))
    )
    text = teacher.get(url("seminars:live", seminar)).text
    assert [each[:2] for each in text.split('data-need="')[1:]] == ["B2", "A2"]
    assert "Hal Yon bloque" in text


def _start(game):
    return read_round(game, 1).position, "1", None


def test_the_ranking_reads_the_bounds_alone_and_waits_for_its_reveal():
    seminar = hall.new_seminar(teacher_options={"ranking_shown": "revealed"})
    first, second = hall.markets(seminar)
    ana, *_ = hall.arrive(seminar, "Ana Roy", "Cléo Tal", "Eva Vidal")
    close_rounds(first, 2)
    bounded = {(first, "1"): (90, 30), (first, "2"): (60, 60), (second, "1"): (30, 90)}
    for (market, company), by_round in bounded.items():
        for number, score in enumerate(by_round, 1):
            scoring = Scoring.objects.get(round=Round.objects.get(game=market, number=number))
            with_rank, alone = dict.fromkeys(WEIGHTS, 100 - score), dict.fromkeys(WEIGHTS, score)
            scoring.scores[company] = [with_rank, alone, {}]
            scoring.save()
    # Round 2 weighs double: (30 + 2 x 90) / 3 = 70.
    assert [
        (x.team.game, x.team.key, x.rank, x.ipg, x.climb) for x in seminar_ranking(first, 2)
    ] == [
        (second, "1", 1, pytest.approx(70), 2),
        (first, "2", 2, pytest.approx(60), 0),
        (first, "1", 3, pytest.approx(50), -2),
    ]

    student, teacher = pupil_browser(ana), staff_browser(first.teacher)
    teacher.post(url("teacher:podium", first, 2))
    assert "own-rank" not in student.get(url("seminars:own_ranking", first)).text
    podium = teacher.get(url("seminars:projector", seminar, tour=2), follow=True)
    assert "data-rank" not in podium.text
    assert "Altaïr · B" in teacher.post(url("seminars:podium", seminar, 2), follow=True).text
    assert url("seminars:own_ranking", first) in student.get(url("ranking", first)).text
    assert 'id="own-rank" data-rank="3"' in student.get(url("seminars:own_ranking", first)).text


def test_more_students_cost_no_more_queries():
    names = [f"Élève {first}{second}" for first in "abcd" for second in "efghij"]
    seminar = hall.new_seminar(names=names)
    first = seminar.first_market
    teacher = staff_browser(first.teacher)
    pages = [url(f"seminars:{name}", seminar) for name in ("live", "students", "ranking")]
    pages += [url("seminars:projector", seminar, tour=2), url("reports:marks", first)]
    counts = []
    for arrivals in names[::6], [name for name in names if name not in names[::6]]:
        seats = hall.arrive(seminar, *arrivals)
        teacher.post(url("seminars:admit", seminar), {"seats": " ".join(str(x.pk) for x in seats)})
        close_round(first.pk, 1)
        for _ in range(2):  # The first visits fill what a process remembers.
            with CaptureQueriesContext(connection) as queries:
                assert {teacher.get(page).status_code for page in pages} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_run_sheets_fill_their_days():
    sheets = run_sheets().sheets
    assert [(len(sheet.days), sheet.rounds) for sheet in sheets] == [(1, 4), (2, 6), (3, 8)]
    for sheet in sheets:
        ends = {step.day: step.starts + step.minutes for step in steps_of(sheet, 9 * 60)}
        assert set(ends.values()) == {17 * 60}
