import pytest

from arena.scenarios.registry import enabled_scenarios
from arena.tests.classroom import new_game, new_seat, pupil_browser, staff_browser, text_of, url
from dashboard.reports.lesson_plans import guide_to


@pytest.mark.parametrize("scenario", enabled_scenarios())
def test_the_plans_fill_two_hours_and_six_times_55_minutes(scenario):
    guide = guide_to(scenario, 1)
    assert guide.long_lesson.timed[-1][1] == 120
    assert [lesson.timed[-1][1] for lesson in guide.lessons] == [55] * 6
    assert guide.lessons[0].subjects


@pytest.mark.django_db
def test_the_guides_figures_are_those_that_a_team_opens_on():
    game = new_game(level=2)
    guide = text_of(staff_browser(game.teacher).get("/teacher/guide?scenario=nova&niveau=2"))
    books = text_of(pupil_browser(new_seat(game, "Léa")).get(url("play:statement", game, "bilan")))
    amount = books.partition("Capitaux propres ")[2].partition(",")[0]
    assert amount[0].isdigit() and f"Capitaux propres {amount} €" in guide
    assert "Trésorerie nette" in guide.partition("Séance 4")[2].partition("Séance 5")[0]


@pytest.mark.django_db
def test_the_manual_explains_only_what_the_scenario_offers():
    teacher = staff_browser(new_game().teacher)
    nova, minuit = (
        text_of(teacher.get("/teacher/guide", {"scenario": key})) for key in ("nova", "minuit")
    )
    for topic in "rouvrez le dernier tour", "Organiser un concours", "Adapter le scénario":
        assert topic in nova and topic not in minuit
    assert "Mener une partie de Minuit" in minuit and "Mener une partie" not in nova
    assert "Vers Moodle" in nova and "Vers Moodle" in minuit
