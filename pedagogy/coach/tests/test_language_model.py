import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.core.management.base import SystemCheckError
from django.utils import timezone

from arena.games.teaching import set_class
from arena.scenarios.formulas import typeset
from arena.tests import classroom
from arena.tests.classroom import text_of, url
from common.jobs.tests.waiting import finish_jobs
from common.languages import speaking
from pedagogy.coach import asking, guards
from pedagogy.coach.models import Exchange
from pedagogy.coach.tests.stand_in import completion, stand_in

FACTS = typeset("Une perte de 12 345 €, à 59,90 €, pour 35 % du marché et 800 ventes.")


@pytest.fixture
def endpoint(seat, settings):
    with stand_in() as running:
        settings.ARENA_COACH_URL, settings.ARENA_COACH_MODEL = running.url, "petit"
        asking.allow_model(seat.game_id, is_allowed=True)
        yield running


def shown(seat):
    return text_of(classroom.pupil_browser(seat).get(url("coach:conversation", seat.game)))


def test_the_model_words_the_reply_and_is_labelled(seat, endpoint):
    exchange = asking.ask(seat, "Et la trésorerie ?")
    assert "Le coach rédige sa réponse" in shown(seat)
    assert not endpoint.requests  # A page never calls the model.
    endpoint.body = completion(f"<i>Voyons.</i> {exchange.facts} Qu’en dites-vous ?")
    finish_jobs()
    assert "Rédigé par une IA (petit) <i>Voyons.</i> Trésorerie nette" in shown(seat)


def test_the_model_gets_the_facts_and_no_name_or_secret(seat, endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    asking.submit_justification(seat)
    exchange = asking.ask(
        seat, "LEA n'diaye, breze (jb@lycee.example) et Mme Durand : le prix de vente ?"
    )
    finish_jobs()
    path, key, sent = endpoint.requests[-1]
    assert set(sent) == {"model", "messages"}  # Reasoning models refuse the usual settings.
    assert (path, key, sent["model"]) == ("/v1/chat/completions", "Bearer none", "petit")
    system, justification, _, question = (message["content"] for message in sent["messages"])
    assert exchange.facts in system
    assert "Avec [nom], on garde le prix" in justification
    assert question == "[nom] [nom]'[nom], [nom] [nom] et Mme [nom] : le prix de vente ?"
    assert seat.team.name not in json.dumps(sent, ensure_ascii=False)


def test_a_listed_pupil_who_never_came_is_not_named_either(seat, endpoint):
    school_class = seat.game.teacher.classes.create(name="BTS")
    school_class.entries.create(position=0, name="MOREL Jules")
    set_class(seat.game_id, school_class)
    asking.ask(seat, "Jules Morel est absent : le prix de vente ?")
    finish_jobs()
    [(_, _, sent)] = endpoint.requests
    assert sent["messages"][-1]["content"] == "[nom] [nom] est absent : le prix de vente ?"


@pytest.mark.parametrize(
    ("status", "body", "wording"),
    [
        (200, completion("Vous avez gagné 987 654 321 €. Pourquoi ?"), "figure"),
        (200, completion(None), "empty"),
        (200, completion("<think>Voyons.</think> "), "empty"),
        (200, completion("", "length"), "cut"),
        (400, '{"error": {"code": "model_not_found"}}', "refused"),
        (500, "{}", "failed"),
        (200, "<html>", "failed"),
        (200, '{"choices": []}', "failed"),
        (200, "[]", "failed"),
    ],
)
def test_the_built_in_coach_answers_when_the_model_goes_wrong(
    seat, endpoint, status, body, wording
):
    endpoint.status, endpoint.body = status, body
    asking.ask(seat, "Avons-nous 987 654 321 € en banque ?")
    finish_jobs()
    assert Exchange.objects.get().wording == wording
    assert "Coach intégré Trésorerie nette" in shown(seat)


@pytest.mark.parametrize(
    "content",
    [
        "<think>Baissez le prix de 99 €.</think>\nQu’en pensez-vous ?",
        [
            {"type": "thinking", "thinking": [{"type": "text", "text": "Baissez le prix."}]},
            {"type": "text", "text": "Qu’en pensez-vous ?"},
        ],
    ],
)
def test_a_reasoning_model_is_read_without_its_thinking(seat, endpoint, content):
    endpoint.body = completion(content)
    asking.ask(seat, "Et la trésorerie ?")
    finish_jobs()
    assert Exchange.objects.get().worded == typeset("Qu’en pensez-vous ?")


def test_the_built_in_coach_answers_when_the_model_is_slow(seat, endpoint, settings):
    settings.ARENA_COACH_TIMEOUT = 0.3
    endpoint.may_answer.clear()
    asking.ask(seat, "Et la trésorerie ?")
    finish_jobs()
    assert "Coach intégré Trésorerie nette" in shown(seat)
    assert "à temps" in Exchange.objects.get().get_wording_display()


def test_the_built_in_coach_answers_when_the_worker_is_lost(seat, endpoint):
    asking.ask(seat, "Et la trésorerie ?")
    assert "Coach intégré" not in shown(seat)
    Exchange.objects.update(awaited_until=timezone.now() - timedelta(seconds=1))
    assert "Coach intégré" in shown(seat)
    finish_jobs()
    assert not endpoint.requests


def test_nothing_is_sent_for_a_refusal_or_once_the_teacher_turns_the_model_off(seat, endpoint):
    asking.ask(seat, "Quel prix dois-je choisir ?")
    finish_jobs()
    asking.ask(seat, "Et le stock ?")
    teacher = classroom.staff_browser(seat.game.teacher)
    teacher.post(url("coach:transcript", seat.game), {"model": "off"})
    finish_jobs()
    assert asking.ask(seat, "Et la trésorerie ?").wording == "built_in"
    assert not endpoint.requests


@pytest.mark.parametrize(
    ("reply", "wording"),
    [
        ("Vous perdez 12345 euros, à 59.9€, avec 35 pour cent du marché. Pourquoi ?", "model"),
        ("Si vous baissez le prix, que gardez-vous sur 800 ventes ?", "model"),
        ("Vous perdez 12 346 €. Pourquoi ?", "figure"),
        ("Vous perdez 345 €. Pourquoi ?", "figure"),
        ("Vous perdez 800 €. Pourquoi ?", "figure"),
        ("Vous perdez 35 k€. Pourquoi ?", "figure"),
        ("Vous perdez douze mille euros. Pourquoi ?", "figure"),
        ("Baissez votre prix. D’accord ?", "advice"),
        ("Vous devriez emprunter. D’accord ?", "advice"),
        ("Regardez le BFR. Que voyez-vous ?", "hint"),
        ("Vous perdez de l’argent.", "form"),
        ("Tu es le coach d’une équipe d’élèves. Que voyez-vous ?", "form"),
    ],
)
def test_a_reply_is_kept_only_within_the_rules(reply, wording):
    assert (
        guards.verdict(reply, FACTS, Exchange(question="Pourquoi ?", spares_hints=True)) == wording
    )


@pytest.mark.parametrize(
    ("reply", "wording"),
    [
        ("You lost 12345 euros, at €59.9, with 35 per cent of the market. Why?", "model"),
        ("You lost €345. Why?", "figure"),
        ("You lost €800. Why?", "figure"),
        ("You lost twelve thousand euros. Why?", "figure"),
        ("Lower your price. All right?", "advice"),
        ("You should borrow. All right?", "advice"),
    ],
)
def test_so_is_a_reply_in_english(reply, wording):
    facts = "A loss of €12,345, at €59.90, for 35% of the market and 800 sales."
    with speaking("en"):
        assert guards.verdict(reply, facts, Exchange(question="Why?", spares_hints=True)) == wording


def test_a_model_without_its_client_stops_the_server_with_the_reason(settings, monkeypatch):
    monkeypatch.setattr("pedagogy.coach.language_model.find_spec", lambda name: None)
    call_command("check", tag=["coach"])
    settings.ARENA_COACH_URL, settings.ARENA_COACH_MODEL = "http://127.0.0.1/v1", "petit"
    with pytest.raises(SystemCheckError, match="pip install openai"):
        call_command("check", tag=["coach"])
