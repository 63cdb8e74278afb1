"""Putting a question to the coach, within the team's quota."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.locking import lock_game
from arena.models import Game, Seat, Team
from common.refusals import RefusedError
from pedagogy.coach import built_in, language_model
from pedagogy.coach.built_in import Reply, Setting
from pedagogy.coach.models import Exchange, ModelConsent
from pedagogy.debrief.background import analyst_of, read_debrief
from pedagogy.situations.attempts import attempts_of, count_unanswered, within_reach
from pedagogy.situations.situation_sets import known_facts

log = logging.getLogger(__name__)

UNAIDED_LEVEL = 6
JUSTIFICATION = gettext_lazy("Ma justification, avant de décider")


def why_off(game: Game) -> str:
    if game.is_competitive:
        return _("Il n’y a pas de coach en compétition.")
    if game.level >= UNAIDED_LEVEL:
        return _("Au niveau %(unaided_level)s, on dirige sans coach.") % {
            "unaided_level": UNAIDED_LEVEL
        }
    return "" if analyst_of(game) else _("Ce scénario n’a pas de coach.")


def has_coach(game: Game) -> bool:
    return game.closed_rounds > 0 and not why_off(game)


def conversation(game: Game, team: Team) -> QuerySet[Exchange]:
    return team.coach_exchanges.filter(round_number=game.closed_rounds, is_outdated=False)


def readable_by(game: Game, team: Team, seat: Seat | None, number: int) -> QuerySet[Exchange]:
    """What the coach told a teammate who had answered would be a free hint to one who has not."""
    exchanges = team.coach_exchanges.filter(round_number=number, is_outdated=False)
    is_beside_a_situation = number == game.closed_rounds and not game.is_finished
    if seat and is_beside_a_situation and count_unanswered(game, seat):
        return exchanges.filter(spares_hints=True)
    return exchanges


def justification_of(game: Game, seat: Seat) -> str:
    """Only a closed round's: the team reads the exchange, and an open answer is the pupil's own."""
    written = within_reach(seat, game.closed_rounds).exclude(justification="").order_by("pk")
    return " ".join(written.values_list("justification", flat=True))


def ask(seat: Seat, question: str) -> Exchange:
    return _exchange(seat, question, lambda setting: built_in.answer(question, setting))


def submit_justification(seat: Seat) -> Exchange:
    if not (written := justification_of(seat.game, seat)):
        raise RefusedError(_("Vous n’avez pas écrit de justification au dernier tour."))
    question = f"{JUSTIFICATION}\u00a0: «\u00a0{written}\u00a0»"
    return _exchange(seat, question, lambda setting: built_in.react(written, setting))


@transaction.atomic
def allow_model(game_id: int, *, is_allowed: bool) -> None:
    game = lock_game(game_id)
    if not is_allowed:
        ModelConsent.objects.filter(game=game).delete()
    elif language_model.is_configured():
        ModelConsent.objects.get_or_create(game=game)
    else:
        raise RefusedError(_("Aucun modèle de langage n’est configuré sur ce serveur."))
    log.info("game %s turned the coach's model %s", game.slug, "on" if is_allowed else "off")


def outdate_exchanges(game: Game, number: int) -> None:
    Exchange.objects.filter(team__game=game, round_number__gte=number).update(is_outdated=True)


def drop_exchanges(game: Game) -> None:
    Exchange.objects.filter(team__game=game).delete()


@transaction.atomic
def _exchange(seat: Seat, question: str, reply_in: Callable[[Setting], Reply]) -> Exchange:
    game, team, now = lock_game(seat.game_id), seat.team, timezone.now()
    if not team or not has_coach(game):
        raise RefusedError(why_off(game) or _("Le coach attend vos premiers résultats."))
    earlier = list(conversation(game, team))
    if len(earlier) >= settings.ARENA_COACH_QUOTA:
        raise RefusedError(_("Votre équipe a posé toutes ses questions pour ce tour."))
    if not (debrief := read_debrief(game, team, game.closed_rounds)):
        raise RefusedError(_("Le débriefing se prépare. Reposez votre question dans un instant."))
    setting = Setting(
        debrief,
        known_facts(game, team, game.open_round),
        _open_situation(game, seat),
        [each.next_question for each in earlier],
        earlier[-1].topic if earlier else "",
    )
    exchange = Exchange(
        team=team,
        seat=seat,
        round_number=game.closed_rounds,
        question=question,
        spares_hints=bool(setting.open_situation),
        **reply_in(setting)._asdict(),
    )
    if exchange.topic not in built_in.REFUSALS and language_model.is_on(game):
        exchange.wording, exchange.model_name = Exchange.Wording.AWAITED, settings.ARENA_COACH_MODEL
        exchange.awaited_until = now + timedelta(seconds=settings.ARENA_COACH_TIMEOUT)
    exchange.save()
    if exchange.awaited_until:
        language_model.request_wording(game, exchange)
    log.info("seat %s asked the coach about round %s", seat.pk, game.closed_rounds)
    return exchange


def _open_situation(game: Game, seat: Seat) -> list[str]:
    attempts = [] if game.is_finished else attempts_of(game, seat, game.open_round)
    questions = [attempt.posed.question for attempt in attempts if not attempt.is_final]
    return [
        text
        for q in questions
        for text in (q.story, q.cause_question, *q.causes, q.model_question, q.figure_question)
    ]
