"""The situation, sandbox and card pages, and the path between them."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena.games.rounds.undoing import end_practice
from arena.models import Game, Turn
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    text_of,
    url,
)
from pedagogy.cards import concepts, decision_models
from pedagogy.templating import card_url, linked
from pedagogy.tests.pupils import answer_well, as_form, finish_debriefs, open_attempts, right_answer

pytestmark = pytest.mark.django_db


def plain(text):
    return " ".join(text.split())


class Pupil:
    def __init__(self, **design):
        self.game = new_game(**{"teams": 1} | design)
        self.seat = new_seat(self.game, "Léa")
        self.browser = pupil_browser(self.seat)

    def get(self, name, **query):
        return self.browser.get(url(name, self.game, **query), follow=True)

    def form(self):
        """The first situation's, rightly filled in."""
        typed = as_form(right_answer(open_attempts(self.seat)[0]))
        return inputs_of(self.get("situation")) | typed

    def send(self, form, **headers):
        return self.browser.post(url("situation", self.game), form, headers=headers, follow=True)


def test_no_correction_or_unopened_hint_is_in_any_response_before_its_time():
    lea = Pupil(level=2)
    # Two scripts may say the same of a model, and round 1's correction is no secret.
    published = {each.why for each in open_attempts(lea.seat)[0].posed.solution.models}
    close_rounds(lea.game)
    finish_debriefs(lea.game)
    posed, form = open_attempts(lea.seat)[0].posed, lea.form()
    solution = posed.solution
    correction = [solution.working, *solution.correction.split("\n\n")]
    correction += [each.why for each in (*solution.causes, *solution.models)]
    correction = [text for text in correction if text not in published]
    pages = (
        "situation",
        "debrief",
        "analysis",
        "final_debrief",
        "sandbox",
        "play:decide",
        "play:results",
    )

    def found(texts, *responses):
        responses += tuple(lea.get(name, tour=2) for name in pages)
        responses += (lea.browser.get("/profile"),)
        # Without spaces, since a linked term is set apart by its tags.
        everything = "".join(text_of(each) + each.text for each in responses)
        everything = "".join(everything.split())
        return [text for text in texts if "".join(text.split()) in everything]

    secrets = [*posed.hints, *correction, open_attempts(lea.seat)[0].secret_seed]
    assert found(secrets, lea.send(form | {"hint": 5}), lea.send(form | {"model": ""})) == []
    opened = lea.send(form | {"hint": 1}, HX_Request="true"), lea.send(form | {"hint": 2})
    assert found(secrets, *opened, lea.send(form)) == list(posed.hints[:2])
    close_rounds(lea.game)
    assert found(correction) == correction


def test_a_right_and_a_wrong_answer_look_alike_until_the_close():
    lea = Pupil()
    sent = lea.send(lea.form())
    assert "Réponse enregistrée" in text_of(sent) and 'id="decision"' in sent.text
    page = text_of(lea.get("situation"))
    assert "%" not in page[page.index("Votre réponse") :]
    assert (
        "pas encore rencontrée"
        in text_of(lea.browser.get("/profile")).split("Charges fixes")[1][:30]
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"figure": "1.200"}, "est ambigu"),
        ({"figure": "NaN"}, "n’est pas un nombre"),
        ({"figure": "9" * 30}, "trop grand"),
        ({"causes": []}, "Cochez au moins"),
        ({"model": "tarot"}, "choix valide"),
        ({"hint": 3}, "dans l’ordre"),
    ],
)
def test_bad_input_is_explained_and_what_was_typed_stays(change, message):
    lea = Pupil()
    response = lea.send(lea.form() | {"justification": "Mon idée"} | change)
    assert message in text_of(response)
    assert "Mon idée" in response.text
    assert " checked" in response.text
    attempt = open_attempts(lea.seat)[0]
    assert (attempt.answered_at, attempt.hints_opened) == (None, 0)


def test_a_figure_can_carry_its_unit_and_a_justification_stays_text():
    lea = Pupil()
    typed = open_attempts(lea.seat)[0].posed.solution.figure_text
    lea.send(lea.form() | {"figure": typed, "justification": "<b>Je baisse</b>"})
    close_rounds(lea.game)
    finish_debriefs(lea.game)
    assert lea.seat.grades.get().total == 1
    assert "&lt;b&gt;Je baisse" in lea.get("analysis").text


def test_a_stale_page_is_told_why_its_answer_is_not_taken():
    lea = Pupil()
    form = lea.form()
    assert "a changé depuis" in text_of(lea.send(form | {"version": "0" * 16}))
    assert lea.send(form | {"round": "x"}).status_code == 400
    close_rounds(lea.game)
    assert "trop tard" in text_of(lea.send(form))
    assert lea.seat.grades.get().answered_at is None


def test_the_review_points_to_an_unanswered_situation_and_the_desks_do_not_ask():
    lea = Pupil(is_solo=True)
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            lea.get("play:decide")
        assert not any("pedagogy_" in query["sql"] for query in queries)
        assert "zéro si vous jouez" in text_of(lea.get("play:decide", relire=""))
        answer_well(lea.seat)
        assert 'id="unanswered"' not in lea.get("play:decide", relire="").text
        close_rounds(lea.game)
    in_class = Pupil().get("play:decide", relire="")
    assert 'id="unanswered"' in in_class.text and "zéro si vous jouez" not in text_of(in_class)


def test_a_practice_round_is_debriefed_and_gives_no_situation_away():
    lea = Pupil(practice=True)
    assert "Étudier la situation" not in text_of(lea.get("situation"))
    close_rounds(lea.game)
    finish_debriefs(lea.game)
    page = text_of(lea.get("debrief"))
    assert "Pourquoi le résultat" in text_of(lea.get("analysis"))
    assert "Correction" not in page
    assert 'id="decision"' not in lea.get("play:decide").text
    end_practice(lea.game.pk)
    assert not lea.seat.team.debriefs.exists()
    assert "Réponse enregistrée" in text_of(lea.send(lea.form()))
    lea.seat.refresh_from_db()
    assert lea.seat.attended(1)


def test_the_sandbox_replays_a_round_and_keeps_nothing():
    lea = Pupil(level=6)
    close_rounds(lea.game)
    before = list(Turn.objects.values())
    page = lea.get("sandbox")
    assert "comme dans la partie" in text_of(page)
    assert "comme dans la partie" in text_of(lea.get("sandbox", **inputs_of(page)))
    assert "de résultat en moins" in text_of(lea.get("sandbox", production="0"))
    assert "n’est pas un nombre" in text_of(lea.get("sandbox", price="cher"))
    assert list(Turn.objects.values()) == before


def test_the_best_nearby_plan_gives_its_promised_result_in_the_sandbox():
    lea = Pupil()
    Turn.objects.filter(team=lea.seat.team).update(draft={"price": 6000, "production": 500})
    close_rounds(lea.game)
    finish_debriefs(lea.game)
    context = lea.get("analysis").context
    rows = lea.browser.get(context["best_plan"]).context["replay"].rows
    (result,) = (row.replayed for row in rows if row.key == "net_income")
    assert result == context["debrief"].what_if.net_income


def test_every_card_is_open_to_anyone_and_found_by_search():
    for card in (*concepts().values(), *decision_models().values()):
        assert plain(card.example) in text_of(Client().get(card_url(card)))
    found = Client().get(reverse("cards"), {"q": "ELASTICITE"}).text
    assert "/notions/elasticity" in found
    assert "/notions/bfr" not in found
    assert "Aucune fiche" in text_of(Client().get(reverse("cards"), {"q": "<zzz>"}))
    assert Client().get("/notions/tarot").status_code == 404


def test_a_card_shows_the_readers_own_company_up_to_the_games_end():
    lea = Pupil(rounds=4)
    for _ in range(2):
        assert "Dans votre entreprise" in text_of(lea.browser.get("/notions/frng"))
        close_rounds(lea.game, 4)
    assert "Dans votre entreprise" not in text_of(Client().get("/notions/frng"))


def test_terms_are_linked_and_the_rest_is_escaped():
    assert linked("<i> le BFR") == (
        '&lt;i&gt; le <a class="term" href="/notions/bfr" target="_blank">BFR</a>'
    )


def test_a_scenario_with_situations_and_no_replays_has_its_own_tabs(monkeypatch):
    class CoreRules:
        def __init__(self, rules):
            self._rules = rules

        def __getattr__(self, name):
            if name == "analyse":
                raise AttributeError(name)
            return getattr(self._rules, name)

    whole = Game.rules.fget
    monkeypatch.setattr(Game, "rules", property(lambda game: CoreRules(whole(game))))
    lea = Pupil(rounds=4)
    assert "Réponse enregistrée" in text_of(lea.send(lea.form()))
    close_rounds(lea.game)
    page = lea.get("debrief")
    assert {"Situation", "Débriefing"} <= {str(tab.label) for tab in page.context["tabs"]}
    assert "Cochée à raison" in text_of(page)
    assert "Nous rejouons" not in text_of(page)
    assert lea.get("sandbox").status_code == 404
    close_rounds(lea.game, 3)
    assert "En 4 tours" in text_of(lea.get("final_debrief"))
