import pytest

from arena.scenarios.formulas import Scope
from arena.tests import classroom
from common.numbers import euros
from pedagogy.cards import concepts
from pedagogy.coach import reading
from pedagogy.coach.built_in import Setting, answer, react
from pedagogy.debrief.background import read_debrief
from pedagogy.situations.situation_sets import known_facts
from pedagogy.tests.pupils import finish_debriefs


@pytest.fixture
def setting(seat):
    return Setting(read_debrief(seat.game, seat.team, 1), known_facts(seat.game, seat.team, 2))


def test_questions_find_their_topic(setting):
    expected = {
        "Pourquoi ce résultat ?": "result",
        "pk on a perdu de l'argent": "result",
        "POURQUOI NOTRE TRESORERIE BAISSE": "cash",
        "Avons-nous eu de la chance ?": "luck",
        "On est trop chers ?": "price",
        "il reste plein d'invendus": "stock",
        "Que font les concurrents ?": "market",
        "Qu’aurions-nous pu faire mieux ?": "what_if",
        "Que surveiller au prochain tour ?": "watch",
        "c koi le bfr": "card",
        "Quel prix dois-je mettre ?": "decision",
        "combien produire au prochain tour": "decision",
        "Faut-il emprunter ?": "decision",
        "Tu nous mets quelle note ?": "mark",
        "Il fait beau": "",
    }
    assert {text: answer(text, setting).topic for text in expected} == expected


def test_the_coach_quotes_the_teams_own_figures(seat, setting):
    facts = seat.team.turns.get(number=1).facts
    assert euros(facts["net_cash"]) in answer("Et la tréso ?", setting).facts
    assert euros(abs(facts["net_income"])) in answer("Pourquoi ce résultat ?", setting).facts
    defined = answer("C’est quoi le BFR ?", setting)
    assert concepts()["bfr"].intuition in defined.facts
    assert euros(facts["payables"]) in defined.facts


def test_the_question_follows_the_figures_but_not_while_it_would_be_a_hint(setting):
    unpaid = {"receivables": 900_000, "prev_receivables": 0, "net_cash": 0, "prev_net_cash": 1}
    setting = setting._replace(facts={**setting.facts, **unpaid})
    free = answer("Et la trésorerie ?", setting)
    assert "Vos clients vous doivent 9\u202f000" in free.next_question
    spared = answer("Et la trésorerie ?", setting._replace(open_situation=["La banque appelle."]))
    assert "clients" not in spared.next_question
    assert (free.concept, spared.concept) == ("net_cash", "")


def test_an_answer_to_the_coach_leads_to_a_new_question_on_the_same_topic(setting):
    first = answer("Et la trésorerie ?", setting)
    later = setting._replace(asked=[first.next_question], last_topic=first.topic)
    second = answer("Sans doute, oui", later)
    assert second.topic == "cash"
    assert second.next_question != first.next_question


@pytest.mark.parametrize(
    ("justification", "asked"),
    [
        ("On baisse le prix.", "ne cite aucun chiffre"),
        ("Prix à 57 €.", "Quel effet en attendiez-vous"),
        ("Prix à 57 € pour gagner des étudiants.", "qu’est-ce qui le contredit"),
    ],
)
def test_a_justification_is_asked_for_what_it_lacks(setting, justification, asked):
    reply = react(justification, setting)
    assert asked in reply.next_question
    assert "Votre prix était de" in reply.facts


@pytest.mark.django_db
@pytest.mark.parametrize("level", [1, 5])
def test_every_text_of_every_topic_can_be_written(level):
    game = classroom.new_game(level=level)
    team = classroom.new_seat(game, "Léa").team
    classroom.close_rounds(game, 2)
    finish_debriefs(game)
    setting = Setting(read_debrief(game, team, 2), known_facts(game, team, 3))
    scope = Scope(setting.facts)
    for topic in reading.topics().values():
        assert not topic.concept or topic.concept in concepts()
        for condition, text in ((each.when, each.text) for each in topic.facts + topic.questions):
            assert scope.value(condition) in (True, False)
            assert scope.text(text).endswith((".", "?"))
    for card in concepts().values():
        reply = answer(f"Parlez-moi de {card.terms[0]}", setting)
        assert reply.facts and reply.next_question.endswith("?")
