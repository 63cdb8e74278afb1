import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.games.activities import set_activity_options
from arena.models import Game
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from dashboard.attainment import entry_test
from dashboard.attainment.goals import Group, groups_of, report_on
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from licensing.models import Institution
from pedagogy.situations.drawing import situations_of
from pedagogy.tests.pupils import as_form, right_answer

pytestmark = pytest.mark.django_db


def class_of(teacher, after, before=()):
    """A finished game, in which each pupil has answered once on the break-even point."""
    game = new_game(teacher)
    for number, score in enumerate(after):
        seat = new_seat(game, f"Élève {chr(65 + number)}")
        seat.grades.create(
            team=seat.team,
            round_number=1,
            key="first_price",
            scripted=True,
            concepts=["break_even"],
            answered_at=game.created_at,
            total=score,
        )
        for earlier in before[number : number + 1]:
            seat.entry_answers.create(key="other", concepts=["break_even"], score=earlier)
    Game.objects.filter(pk=game.pk).update(open_round=game.round_count + 1)
    return game


def counts(*games):
    goals = report_on(Game.objects.filter(pk__in=[game.pk for game in games])).goals
    return [tuple(goal[2:]) for goal in goals]


@pytest.mark.parametrize(
    ("pupils", "tested", "groups"),
    [
        (4, 4, []),
        (7, 4, [(7, 7, None)]),
        (9, 5, [(5, 5, 0)]),
        (10, 5, [(5, 5, 0), (5, 5, None)]),
    ],
)
def test_only_groups_of_five_are_counted(pupils, tested, groups):
    after, before = dict.fromkeys(range(pupils), True), dict.fromkeys([*range(tested), 99], False)
    assert groups_of("risk", after, before) == [Group("risk", *each) for each in groups]


def test_an_institutions_figures_are_the_sum_of_those_that_its_classes_show():
    school = Institution.objects.create(name="IUT de Brive")
    teacher = new_teacher(institution=school, is_org_admin=True)
    tested = class_of(teacher, (0.6, 0.59, 1, 1, 0.7, 1), before=(0, 0, 0.6, 0.3, 0.3))
    plain, small = class_of(teacher, (1, 0, 0, 0, 0)), class_of(teacher, (1, 1, 1, 1))
    running, elsewhere = class_of(teacher, [1] * 5), class_of(new_teacher(), [1] * 5)
    Game.objects.filter(pk=running.pk).update(open_round=3)
    with CaptureQueriesContext(connection) as one:
        assert counts(elsewhere) == [(5, 5, 0, 0, 0)]
    with CaptureQueriesContext(connection) as four:
        assert counts(tested, plain, small, running) == [(10, 5, 5, 1, 4)]
    assert len(four) == len(one)

    browser = staff_browser(teacher)
    whole, own = "50 % (5/10) 20 % (1/5) 80 % (4/5)", "80 % (4/5) 20 % (1/5) 80 % (4/5)"
    assert own in text_of(browser.get(url("entry_test:class_report", tested)))
    for game in (small, running):
        assert 'id="goals"' not in browser.get(url("entry_test:class_report", game)).text
    erase_record(PupilRecord([tested.seats.first()]))
    page = text_of(browser.get("/org/objectifs"))
    assert whole in page and "Élève B" not in page

    Game.objects.filter(pk=plain.pk).update(
        created_at="2020-07-15T12:00Z", teacher_options={"skipped_situations": ["price_war"]}
    )
    assert "20 % (1/5)" in text_of(browser.get("/org/objectifs?annee=2019-2020"))
    Game.objects.filter(pk=plain.pk).update(teacher_options={"skipped_situations": ["first_price"]})
    assert counts(plain) == []


def test_the_entry_test_scores_first_answers_to_spare_situations_until_a_round_closes():
    game = new_game()
    set_activity_options(game.pk, entry_test=True)
    game.refresh_from_db()
    lea, address = new_seat(game, "Léa"), url("entry_test:take", game)
    browser, questions = pupil_browser(lea), entry_test.questions_of(game)
    scripts = {key for key, each in situations_of(game).items() if each.round}
    assert len(questions) > 1 and not scripts & {each.key for each in questions}

    first = inputs_of(browser.get(address))
    assert "data-refusal" in browser.post(address, first).text
    version = entry_test.version_for(game, lea, questions[0])
    page = browser.post(address, first | as_form(right_answer(version)), follow=True)
    assert version.posed.solution.correction not in page.text
    assert "data-refusal" in browser.post(address, first | {"pass": "1"}).text
    second = inputs_of(page) | {"pass": "1"}
    late = pupil_browser(new_seat(game, "Sam"))
    unsent = inputs_of(late.get(address)) | {"pass": "1"}
    browser.post(address, second)
    rows = export_record(PupilRecord([lea]))["attainment.entryanswer"]
    assert [row["score"] for row in rows] == [1, 0]

    close_rounds(game)
    assert "data-refusal" in late.post(address, unsent).text
    report = staff_browser(game.teacher).get(url("entry_test:class_report", game))
    assert "1 sur 2" in text_of(report)
