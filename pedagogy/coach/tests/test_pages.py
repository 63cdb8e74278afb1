import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.games.rounds.undoing import end_practice, erase_game, reopen_round
from arena.models import Game
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of, url
from common.languages import speaking
from pedagogy.coach.asking import ask
from pedagogy.coach.models import Exchange
from pedagogy.models import HintOpening
from pedagogy.tests.pupils import answer_well, finish_debriefs, open_attempts

pytestmark = pytest.mark.django_db


def teammate_of(seat):
    return seat.team.seats.exclude(pk=seat.pk).get()


def say(seat, **sent):
    address = url("coach:conversation", seat.game)
    return classroom.pupil_browser(seat).post(address, sent, follow=True)


def read_by(seat):
    return text_of(classroom.pupil_browser(seat).get(url("coach:conversation", seat.game)))


def read_by_teacher(game):
    return text_of(classroom.staff_browser(game.teacher).get(url("coach:transcript", game)))


def test_the_team_and_the_teacher_read_an_exchange_as_text(seat):
    page = say(seat, question="Et la <b>trésorerie</b> ?")
    assert "<b>" not in page.text
    teammate = teammate_of(seat)
    for text in text_of(page), read_by(teammate), read_by_teacher(seat.game):
        assert "Et la <b>trésorerie</b> ? Coach intégré Trésorerie nette au tour 1" in text


def test_the_debrief_offers_the_coachs_reaction_to_the_justification(seat):
    debrief = classroom.pupil_browser(seat).get(url("analysis", seat.game))
    assert "Faire réagir le coach à ma justification" in text_of(debrief)
    answer_well(seat, "Ma réponse du tour 2")
    text = text_of(say(seat, justification="1"))
    assert "on garde le prix" in text and "ne cite aucun chiffre" in text
    assert "Ma réponse du tour 2" not in text


def test_on_a_situation_it_restates_the_problem_and_offers_the_next_hint(seat):
    posed = open_attempts(seat)[0].posed
    hints = ["".join(hint.split()) for hint in posed.hints]
    asked = "Je ne comprends pas la situation, tu peux m'aider ?", posed.question.figure_question
    for question in *asked, "Donne-moi un indice":
        page = say(seat, question=question)
    text = text_of(page)
    assert [each.topic for each in Exchange.objects.all()] == ["situation"] * 3
    assert " ".join(posed.question.story.partition("\n")[0].split()) in text
    assert "Le premier retire 5 % du score" in text
    assert not any(hint in "".join(text.split()) for hint in hints)
    assert not HintOpening.objects.exists()

    stamp = {name: inputs_of(page)[name] for name in ("round", "key", "version")}
    classroom.pupil_browser(seat).post(url("situation", seat.game), stamp | {"hint": 1})
    assert HintOpening.objects.get().seat == seat
    assert "1. Où regarder" in read_by(seat) and "le retrait passe à 10 %" in read_by(seat)
    assert "1. Où regarder" not in read_by(teammate_of(seat))


def test_it_is_there_in_round_one():
    seat = classroom.new_seat(classroom.new_game(teams=1), "Léa")
    decide = classroom.pupil_browser(seat).get(url("play:decide", seat.game))
    assert url("coach:conversation", seat.game) in decide.text
    assert "Ouvrir l’indice 1" in text_of(say(seat, question="Aide-moi à comprendre la situation"))
    classroom.close_rounds(seat.game)
    address = url("coach:conversation", seat.game)
    assert "en bref" in text_of(classroom.pupil_browser(seat).get(address, {"tour": 0}))
    assert "en bref" in read_by_teacher(seat.game)
    assert "se prépare" in text_of(say(seat, question="Avons-nous eu de la chance ?"))
    assert Exchange.objects.count() == 1


def test_when_unsure_it_offers_choices_at_no_cost(seat):
    page = say(seat, question="et le taux")
    offered = page.context["choices"].questions
    assert len(offered) > 1 and all(f'value="{each}"' in page.text for each in offered)
    assert inputs_of(page)["question"] == "et le taux"
    assert page.context["left"] == 20 and not Exchange.objects.exists()
    assert say(seat, question=offered[0]).context["left"] == 19


def test_each_teammate_reads_a_reply_in_their_own_language(seat):
    with speaking("en"):
        ask(seat, "wats value added")
    browser, address = classroom.pupil_browser(seat), url("coach:conversation", seat.game)
    assert "the wealth that the company creates" in Exchange.objects.get().facts
    french = classroom.pupil_browser(teammate_of(seat)).get(address).text
    assert '<p lang="en">wats value added' in french and "la richesse que crée" in french

    # As release 0.1.0 stored it.
    old = {"topic": "cash", "facts": "Une phrase.", "next_question": "Pourquoi ?", "concept": "bfr"}
    Exchange.objects.create(team=seat.team, seat=seat, round_number=1, spares_hints=True, **old)
    english = browser.get(address, headers={"Accept-Language": "en"}).text
    assert '<p lang="fr">Une phrase.' in english and "/notions/bfr" in english
    assert "the wealth that the company creates" in english


def test_what_a_teammate_was_told_does_not_give_the_reader_their_answer(seat):
    figure = open_attempts(seat)[0].posed.solution.figure_text
    ask(teammate_of(seat), "Le prix ?")
    Exchange.objects.update(facts=f"Un fait. Un autre : {figure}.")
    assert "Un fait." in read_by(seat) and "Un autre" not in read_by(seat)
    assert "Un autre" in read_by_teacher(seat.game)


def test_what_was_said_to_a_pupil_who_has_answered_waits_for_the_others(seat):
    teammate = teammate_of(seat)
    answer_well(seat)
    ask(seat, "Et le stock, alors ?")
    assert "Et le stock, alors" not in read_by(teammate)
    answer_well(teammate)
    assert "Et le stock, alors" in read_by(teammate)


def test_an_earlier_rounds_conversation_stays_readable_by_the_whole_team(seat):
    answer_well(seat)
    ask(seat, "Et le stock, alors ?")
    classroom.close_rounds(seat.game)
    browser, address = (
        classroom.pupil_browser(teammate_of(seat)),
        url("coach:conversation", seat.game),
    )
    latest, earlier = browser.get(address), browser.get(address, {"tour": 1})
    assert 'href="?tour=1"' in latest.text and "Et le stock, alors" not in text_of(latest)
    assert "Et le stock, alors" in text_of(earlier) and "question" not in inputs_of(earlier)


def test_the_quota_is_the_teams_and_returns_each_round(seat, settings):
    settings.ARENA_COACH_QUOTA = 2
    browser, address = classroom.pupil_browser(seat), url("coach:conversation", seat.game)
    form = inputs_of(browser.get(address))
    for question in "Le prix ?", "Le prix ?", "Le stock ?":  # The second is a double click.
        browser.post(address, form | {"question": question})
    refused = say(teammate_of(seat), question="La banque ?")
    assert "a posé toutes ses questions" in text_of(refused)
    assert inputs_of(refused)["question"] == "La banque ?"
    assert [each.subject for each in Exchange.objects.all()] == ["price", "stock_units"]
    classroom.close_rounds(seat.game)
    finish_debriefs(seat.game)
    assert "Encore 1 question pour" in text_of(say(seat, question="La banque ?"))


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ({"level": 6}, "on dirige sans coach"),
        ({"mode": "competition"}, "pas de coach en compétition"),
    ],
)
def test_there_is_no_coach_at_level_six_or_in_competition(design, reason):
    game = classroom.new_game(**design)
    seat = classroom.new_seat(game, "Léa")
    classroom.close_rounds(game)
    finish_debriefs(game)
    assert reason in text_of(say(seat, question="Pourquoi ce résultat ?"))
    assert not Exchange.objects.exists()
    assert "/coach" not in classroom.pupil_browser(seat).get(url("analysis", game)).text


@pytest.mark.parametrize("question", ["", "a" * 401, "nul\0"])
def test_a_question_that_cannot_be_kept_is_refused_at_its_field(seat, question):
    assert say(seat, question=question).context["form"].errors["question"]
    assert not Exchange.objects.exists()


def test_a_reopened_rounds_exchanges_stay_for_the_teacher_alone(seat):
    ask(seat, "Et le stock, alors ?")
    reopen_round(seat.game_id, 1)
    classroom.close_rounds(seat.game)
    assert "Et le stock, alors" not in read_by(seat)
    assert "avant la réouverture du tour Et le stock" in read_by_teacher(seat.game)
    erase_game(seat.game_id)
    assert not Exchange.objects.exists()


def test_queries_do_not_grow_with_the_conversation(seat):
    pupil, teacher = classroom.pupil_browser(seat), classroom.staff_browser(seat.game.teacher)
    counts = []
    for question in "Le prix ?", "Le stock ?", "La banque ?":
        ask(seat, question)
        with CaptureQueriesContext(connection) as queries:
            pupil.get(url("coach:conversation", seat.game))
            teacher.get(url("coach:transcript", seat.game))
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_practice_rounds_exchanges_go_with_it(seat):
    ask(seat, "Et le stock, alors ?")
    Game.objects.update(in_practice=True)
    end_practice(seat.game_id)
    assert not Exchange.objects.exists()
