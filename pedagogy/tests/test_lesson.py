import pytest

from arena.tests.test_results_page import Team
from common.jobs.tests.waiting import finish_jobs
from pedagogy.debrief.background import read_debrief
from pedagogy.debrief.causes import cause_sentence, changed_levers, leading_causes
from pedagogy.models import StoredDebrief

PLAN = {"price.a": 60_00, "price.b": 80_00, "production.a": 100, "expected_sales.a": 90}


@pytest.mark.parametrize(
    ("changes", "subject"),
    [
        ({"price.a": 62_00, "expected_sales.a": 50}, "Votre hausse de prix a"),
        ({"price.a": 58_00, "price.b": 70_00}, "Votre baisse de prix a"),
        ({"price.a": 62_00, "price.b": 70_00}, "Vos choix ont"),
        ({"price.a": 62_00, "production.a": 80}, "Changer vos prix et vos quantités a"),
        ({"price.a": 62_00, "supplier": "local"}, "Vos choix ont"),
    ],
)
def test_a_lever_is_credited_only_with_what_no_other_shared(changes, subject):
    sentence = cause_sentence("levers", 4_200_00, changed_levers(PLAN, PLAN | changes))
    assert " ".join(sentence.split()) == f"{subject} rapporté 4 200 €."


def test_a_cause_that_weighs_little_is_left_out():
    assert leading_causes({"levers": 4_200_00, "rivals": -900_00}) == ["levers", "rivals"]
    assert leading_causes({"levers": 20_00, "rivals": -900_00}) == ["rivals"]
    assert leading_causes({"levers": 0, "rivals": 0}) == []


@pytest.mark.django_db
def test_the_lesson_explains_what_the_results_announce_from_a_debrief_of_any_release():
    team = Team()
    team.play({"price": 70_00, "production": 3000, "marketing": 60_000_00})
    team.play({"price": 70_00, "production": 3000, "marketing": 3_000_00})
    waiting = team.opens("debrief").context["lesson"]
    assert (waiting.topic, waiting.chart) == ("result", None)
    finish_jobs()
    for stored in StoredDebrief.objects.all():
        told = read_debrief(stored.team.game, stored.team, stored.round_number)
        stored.content = told.model_dump(mode="json", exclude={"language"})
        for step in stored.content["why"]["steps"]:
            step |= {"label": "Ancien libellé", "meaning": "Ancienne explication."}
        stored.save()
    page = team.opens("debrief")
    lesson, story = page.context["lesson"], team.opens("play:results").context["story"]
    assert lesson.headline == story.highlight.headline and "Ancien libellé" not in page.text
    start, *steps, end = (span.amount for span in lesson.chart.rounded)
    assert sum(steps) == end - start == story.figures[1].change
    assert lesson.sentences


@pytest.mark.django_db
def test_a_lesson_on_cash_still_says_what_the_teams_choices_earned():
    team = Team(level=6)
    team.play({"price": 50_00, "production": 2000})
    team.play({"price": 55_00, "production": 2000, "equity": 200_000_00})
    finish_jobs()
    lesson = team.opens("debrief", tour=2).context["lesson"]
    assert lesson.topic == "cash" and lesson.aside.startswith("Vos choix ont rapporté")
