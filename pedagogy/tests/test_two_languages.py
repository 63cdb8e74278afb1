"""One game, read in French and in a pseudo-English that marks each of the scenario's texts."""

import json

import pytest

from arena.scenarios.registry import installed_scenarios
from arena.scenarios.translations import as_written
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, url
from arena.tests.pseudo_language import MARK, bilingual
from common.languages import speaking
from competition.championship.organising import published_scenario
from pedagogy.debrief.background import read_debrief
from pedagogy.models import Attempt, StoredDebrief
from pedagogy.situations.questions import pose
from pedagogy.situations.situation_sets import known_facts
from pedagogy.situations.stored_versions import StoredVersion
from pedagogy.tests.pupils import finish_debriefs, open_attempts, right_answer

pytestmark = pytest.mark.django_db
ENGLISH = {"Accept-Language": "en"}


def played_in(language, scenario):
    """Three rounds: all that is stored of them, and a version of each situation met."""
    with speaking(language):
        game = new_game(
            scenario=scenario, parameters=bilingual(scenario), level=2, teams=1, seed="ab" * 16
        )
        seat, versions = new_seat(game, "Léa"), []
        for number in range(1, 4):
            facts = known_facts(game, seat.team, number)
            for key in (attempt.key for attempt in open_attempts(seat)):
                stored = StoredVersion.drawn(game, key, facts, "seed")
                assert stored.worded(key).solution.figure == stored.version.figure
                versions.append(stored.model_dump_json())
                with speaking("fr"):  # The facts that were kept are all that its texts need.
                    whole = known_facts(game, seat.team, number)
                    assert stored.worded(key) == pose(
                        key, game.rules.situations[key], whole, "seed"
                    )
            close_rounds(game)
    teams = game.teams.all()
    turns = [
        list(team.turns.values_list("opening", "played", "facts", "details")) for team in teams
    ]
    books = [list(team.postings.values_list("entries")) for team in teams]
    return versions, turns, books, [team.name for team in teams]


@pytest.mark.parametrize("scenario", ["nova", "hotel", "minuit"])
def test_nothing_that_is_stored_or_drawn_depends_on_who_was_reading(scenario):
    french, english = played_in("fr", scenario), played_in("en", scenario)
    assert len(french[0]) >= 2 and english == french
    assert MARK not in json.dumps(english, ensure_ascii=False)


def test_an_audit_publishes_the_same_scenario_whatever_its_translations():
    assert published_scenario(bilingual("nova")) == published_scenario(
        as_written(bilingual("nova"))
    )


def test_teammates_answer_one_question_and_read_one_debrief_in_two_languages():
    game = new_game(parameters=bilingual("nova"), teams=1, answers_by_team=True)
    lea, sam = (pupil_browser(new_seat(game, name)) for name in ("Léa", "Sam"))
    address = url("situation", game)
    french, english = lea.get(address), sam.get(address, headers=ENGLISH)
    assert MARK not in french.text and '<span lang="' not in french.text
    asked, translated = french.context["question"], english.context["question"]
    assert translated.title.startswith(MARK) and translated.figure_key == asked.figure_key
    assert [each.key for each in translated.models] == [each.key for each in asked.models]
    assert french.context["version"] == english.context["version"]

    attempt = Attempt.objects.get()
    causes, model, figure = right_answer(attempt)
    sent = {"round": 1, "key": attempt.key, "version": english.context["version"]}
    sent |= {"causes": causes, "model": model, "figure": f"{figure:,.2f}"}
    sam.post(address, sent, headers=ENGLISH)
    close_rounds(game)
    finish_debriefs(game)
    assert [grade.total for grade in attempt.grades.all()] == [1, 1]
    assert MARK in sam.get(url("debrief", game), headers=ENGLISH).text
    assert MARK not in lea.get(url("debrief", game)).text
    told = read_debrief(game, attempt.team, 1)
    with speaking("en"):
        retold = read_debrief(game, attempt.team, 1)
    assert "enceintes" in told.happened[0] and "ENCEINTES" in retold.happened[0]
    assert (retold.why.end, retold.luck.draws) == (told.why.end, told.luck.draws)


def test_a_game_with_no_english_keeps_its_french_story_and_says_so():
    game = new_game(parameters=as_written(installed_scenarios()["nova"].parameters()), teams=1)
    seat = new_seat(game, "Léa")
    (attempt,), browser = open_attempts(seat), pupil_browser(seat)
    question = attempt.posed.question

    def assert_marked(page, *texts):
        shown = browser.get(url(page, game), headers=ENGLISH).text
        assert '<html lang="en"' in shown
        assert [text for text in texts if f'<span lang="fr">{text}</span>' not in shown] == []

    assert_marked("situation", question.title, question.figure_question, *question.causes)
    assert_marked("play:decide", "Prix de vente")
    assert_marked("play:company", "Les clés de l’atelier")
    close_rounds(game)
    finish_debriefs(game)
    debrief = read_debrief(game, seat.team, 1)
    # As release 0.1.0 stored them.
    StoredDebrief.objects.update(content=debrief.model_dump(mode="json", exclude={"language"}))
    Attempt.objects.update(
        content=attempt.posed.model_dump(mode="json", exclude={"question": {"language"}})
    )
    assert_marked("debrief", question.title, attempt.posed.solution.working)
    assert_marked("analysis", debrief.why.sentence)
