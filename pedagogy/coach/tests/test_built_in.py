import pytest

from arena.engine.accounting.statements import FIGURES, STATEMENTS
from arena.games.rounds.postings import entries_of
from arena.scenarios.formulas import Scope
from arena.tests import classroom
from arena.words.statements import caption
from common.languages import LANGUAGES, speaking
from common.numbers import euros, number
from pedagogy.cards import all_cards
from pedagogy.coach.built_in import Choices, answer, openers, react
from pedagogy.coach.discretion import Answer, Problem, without_answers
from pedagogy.coach.phrasing import listed
from pedagogy.coach.reading import read
from pedagogy.coach.setting import setting_of
from pedagogy.coach.tests.question_sets import marked, seat_in_round_three
from pedagogy.coach.vocabulary import say, terms, topics
from pedagogy.tests.pupils import game_asking, open_attempts

pytestmark = pytest.mark.django_db


def free_setting(seat):
    """As for a pupil who has answered."""
    return setting_of(seat.game, seat.team, seat)._replace(problems=[])


def posted(team, rounds, *accounts):
    """Straight from the journal, debits less credits."""
    lines = (line for entry in entries_of(team, rounds) for line in entry.lines)
    return sum(amount for account, amount in lines if account.startswith(accounts))


def test_it_understands_its_tuning_questions_and_nine_in_ten_of_the_others():
    seat = seat_in_round_three()
    assert marked("questions.toml", seat)[1] == {}
    count, misread = marked("unseen_questions.toml", seat)
    assert count == 100 and len(misread) <= 10, misread


def test_ordinary_questions_get_the_journals_figures():
    seat = seat_in_round_three()
    team, setting = seat.team, free_setting(seat)
    facts = team.turns.get(number=2).facts
    profit, cash = -posted(team, [2], "6", "7"), posted(team, [0, 1, 2], "5")
    expected = {
        "Combien d'enceintes a-t-on vendues ?": f"tour 2 : {number(facts['sold'])} enceintes",
        "Je cherche notre bénéfice": f"Résultat net au tour 2 : {euros(profit)}",
        "Combien on a payé de salaires ?": f"tour 2 : {euros(posted(team, [2], '641'))}",
        "c quoi la valeur ajoutée": euros(-posted(team, [2], "70", "71", "60", "61", "62")),
        "Je note que la trésorerie est plus haute que le résultat, pourquoi ?": euros(cash),
        "On a décidé de monter le prix, pourquoi on a moins vendu ?": "vos concurrents à",
        "notre CA du T1": f"au tour 1 : {euros(-posted(team, [1], '70'))}",
        "le loyer depuis le début": f"depuis le début : {euros(posted(team, [1, 2], '613'))}",
        "le CA du tour 5": "Le tour 5 n’est pas clos",
    }
    for question, words in expected.items():
        assert " ".join(words.split()) in " ".join(answer(question, setting).facts.split())

    for code in LANGUAGES:
        with speaking(code):
            setting = free_setting(seat)
            for line in FIGURES.values():
                if line.key != "artists_fees":  # Only Minuit has them, and it has no coach.
                    reply = answer(caption(line), setting)
                    assert not isinstance(reply, Choices), (code, line.key)
                    cents = abs(line.amount(setting.books[2]))
                    is_nil_aside = not cents and line.key in terms()[reply.subject].also
                    assert euros(cents) in reply.facts or is_nil_aside, (code, line.key)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_word_and_every_button_is_understood(seat, code):
    with speaking(code):
        setting = free_setting(seat)
        levers = [lever.label for lever in setting.setup.economy.levers.values()]
        words = [name for card in all_cards() for name in (card.name, *card.terms)]
        words += [*levers, *map(caption, STATEMENTS)]
        asked = [say("ask_term", name=word) for word in words]
        asked += openers(has_results=True, has_situation=True) + openers(has_results=False)
        assert [each for each in asked if isinstance(answer(each, setting), Choices)] == []
        unexplained = []
        for key, term in terms().items():
            assert set(term.also) <= set(terms()) and term.topic in ("", *topics())
            assert term.lesson or not term.card
            if term.meaning:
                reply = answer(say("ask_term", name=listed(term.names)[0]), setting)
                unexplained += [key] * (term.meaning not in getattr(reply, "facts", ""))
        assert unexplained == []
        earlier = {f"prev_{key}": each for key, each in setting.closes[1].items()}
        scope = Scope(earlier | setting.facts)
        for remark in (each for t in topics().values() for each in t.facts + t.questions):
            assert scope.value(remark.when) in (True, False)
            assert scope.text(remark.text).endswith((".", "?"))


@pytest.mark.parametrize("trade", ["nova", "shop", "hotel", "consultancy"])
def test_it_has_something_to_say_of_every_term_in_round_one(trade):
    seat = classroom.new_seat(classroom.new_game(scenario=trade, level=1, teams=1), "Léa")
    setting = free_setting(seat)
    assert euros(posted(seat.team, [0], "5")) in answer("on a cb en caisse", setting).facts
    assert "premiers résultats" in answer("combien on a vendu", setting).facts
    for term in terms().values():
        assert answer(f"pourquoi {term.name}", setting).facts, term.key
    for control in setting.setup.open_controls:
        assert control.lever.help in answer(f"c quoi {control.lever.label}", setting).facts


def test_a_word_that_it_does_not_know_is_no_follow_up(seat):
    setting = free_setting(seat)._replace(last_subject="wages")
    for question in "pourquoi ?", "et au tour 1 ?", "ça veut dire quoi ?", "c combien":
        assert answer(question, setting).subject == "wages", question
    for question in "c quoi un déstockeur", "c koi une nuitée", "combien de girafes":
        assert isinstance(answer(question, setting), Choices), question


def test_a_figure_that_a_situation_asks_for_is_kept_back(seat):
    setting = free_setting(seat)
    digits = euros(setting.facts["bfr"])

    def told(question, calculation, gap):
        answers = [Answer(setting.facts["bfr"] / 100 + gap, 50)]
        problem = Problem("", "", "", calculation, answers)
        return answer(question, setting._replace(problems=[problem])).facts

    for question in "notre BFR", "c quoi le bfr", "pourquoi le FRNG", "le bilan fonctionnel":
        assert digits in told(question, "Quel serait le BFR ?", 5000)
        assert digits not in told(question, "Combien l’activité immobilise-t-elle ?", 0)
        assert digits not in told(question, "Quel serait le BFR ?", 30)
    # Keeping back a figure that is near the answer by chance would point to it.
    assert digits in told("notre BFR", "Quelle serait la marge ?", 30)


def test_so_is_every_blank_of_an_exercise():
    game = game_asking("value_added", teams=1, level=2)
    seat = classroom.new_seat(game, "Léa")
    classroom.close_rounds(game)
    blanks = open_attempts(seat)[0].posed.solution.exercise.blanks
    problems = setting_of(seat.game, seat.team, seat).problems
    told = " ".join(f"Voici {euros(100 * blank.answer.value)}." for blank in blanks)
    assert len(blanks) > 1 and without_answers(f"Un fait. {told}", problems) == "Un fait."


def test_a_story_is_restated_whole_even_if_a_figure_of_it_is_an_answer():
    story = "Votre prix est de 59,00 €. Faut-il le baisser ?"
    problem = Problem("", story, story, "", [Answer(59, 1)])
    assert without_answers(f"{story} Le seuil est à 59,00 €.", [problem]) == story


def test_the_question_follows_the_figures_but_not_while_it_would_be_a_hint(seat):
    unpaid = {"receivables": 900_000, "prev_receivables": 0, "net_cash": 0, "prev_net_cash": 1}
    setting = setting_of(seat.game, seat.team, seat)
    setting = setting._replace(facts={**setting.facts, **unpaid})
    free = answer("Et la trésorerie ?", setting._replace(problems=[]))
    assert "Vos clients vous doivent 9\u202f000" in free.next_question
    assert "clients" not in answer("Et la trésorerie ?", setting).next_question

    later = setting._replace(asked=[free.next_question], last_subject=free.subject, problems=[])
    assert "why:cash" in answer("pourquoi ?", later).passages
    second = answer("Sans doute, oui", later)
    assert (second.topic, second.subject) == ("reply", "net_cash")
    assert second.next_question != free.next_question
    assert isinstance(answer("azerty", later), Choices)


def test_a_justification_is_asked_for_what_it_lacks(seat):
    for justification, asked in {
        "On baisse le prix.": "ne cite aucun chiffre",
        "Prix à 57 €.": "Quel effet en attendiez-vous",
        "Prix à 57 € pour gagner des étudiants.": "qu’est-ce qui le contredit",
    }.items():
        reply = react(justification, read(justification), free_setting(seat))
        assert asked in reply.next_question
        assert "Votre prix était de" in reply.facts
