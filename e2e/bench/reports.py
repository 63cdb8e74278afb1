"""The teaching view, the marks and the PDFs, in a game of 12 teams and 60 pupils."""

from arena.tests import classroom
from arena.tests.classroom import url
from dashboard.reports.tests.marked_class import answer_at_random
from e2e.bench.arena import full_game
from e2e.bench.files import file
from e2e.bench.measure import page, typical
from pedagogy.tests.pupils import finish_debriefs


def measures():
    game, seats = full_game(6, teams=12, bots=2, pupils=60, closed=0)
    teacher, pupil = classroom.staff_browser(game.teacher), classroom.pupil_browser(seats[0], True)

    def download(browser, name):
        assert "attachment" in browser.get(url(name, game))["Content-Disposition"]

    for number in range(1, 13):
        answer_at_random(seats, seed=number)
        classroom.close_rounds(game)
        if number in (6, 12):
            finish_debriefs(game)
            name = f"A team's PDF, level 6, {number} rounds"
            yield file(name, pupil, url("reports:own_report", game), 400 if number == 6 else None)
    yield page("A team's PDF, asked again", pupil, url("reports:own_report", game))
    yield page("Teaching view", teacher, url("reports:understanding", game))
    yield page("One concept", teacher, url("reports:notion", game, "bfr"))
    yield page("A pupil's trail", teacher, url("reports:trail", game, f"place-{seats[0].pk}"))
    yield page("Marks", teacher, url("reports:marks", game))
    yield page("Register", teacher, url("reports:register", game))
    yield page("Documents", teacher, url("reports:documents", game))
    yield page("Teacher's guide", teacher, "/teacher/guide")
    yield page("Marks as CSV", teacher, url("reports:french_csv", game))
    yield typical("Marks as .xlsx", lambda: download(teacher, "reports:workbook"), None, runs=5)
    yield file("Class report", teacher, url("reports:printed", game, "classe"))
    yield file("60 certificates", teacher, url("reports:printed", game, "attestations"))
