"""Putting a question to the coach, within the team's quota."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.locking import lock_game
from arena.models import Game, Seat, Team
from common.languages import LANGUAGES, language, speaking
from common.refusals import RefusedError
from common.wording import labelled, quoted
from pedagogy.coach import built_in, language_model
from pedagogy.coach.built_in import Choices, Reply
from pedagogy.coach.models import Exchange, ModelConsent
from pedagogy.coach.reading import read
from pedagogy.coach.setting import Setting, setting_of
from pedagogy.coach.vocabulary import say, terms
from pedagogy.debrief.background import analyst_of
from pedagogy.situations.attempts import count_unanswered, within_reach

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
    return not why_off(game)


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


def ask(seat: Seat, question: str) -> Exchange | Choices:
    """Choices are not stored, and so cost nothing."""
    game, team = _coached(seat)
    setting = _setting(game, team, seat)
    reading = built_in.understand(question, setting)
    return built_in.choices(reading, setting) or _exchange(
        game, seat, question, setting, partial(built_in.reply_to, reading)
    )


def submit_justification(seat: Seat) -> Exchange:
    game, team = _coached(seat)
    if not (written := justification_of(game, seat)):
        raise RefusedError(_("Vous n’avez pas écrit de justification au dernier tour."))
    if not (setting := _setting(game, team, seat)).debrief:
        raise RefusedError(say("debrief_awaited"))
    question = labelled(str(JUSTIFICATION), quoted(written))
    return _exchange(game, seat, question, setting, partial(built_in.react, written, read(written)))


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


def _coached(seat: Seat) -> tuple[Game, Team]:
    game = Game.objects.get(pk=seat.game_id)
    if not seat.team or not has_coach(game):
        raise RefusedError(why_off(game) or _("Le coach ne répond qu’aux membres d’une équipe."))
    return game, seat.team


def _setting(game: Game, team: Team, seat: Seat) -> Setting:
    earlier = list(conversation(game, team))
    own = [each.subject for each in earlier if each.seat_id == seat.pk]
    return setting_of(game, team, seat)._replace(
        asked=[each.reply_in(language())[1] for each in earlier],
        last_subject=own[-1] if own else "",
    )


def _exchange(
    game: Game, seat: Seat, question: str, setting: Setting, reply_in: Callable[[Setting], Reply]
) -> Exchange:
    """The reply is worded in every language, for teammates, and before the game is locked."""
    assert seat.team
    reply, translations = reply_in(setting), {}
    for code in LANGUAGES:
        if code != language():
            with speaking(code):
                translated = reply_in(_setting(game, seat.team, seat))
            translations[code] = [translated.facts, translated.next_question]
    term = terms().get(reply.subject)
    card = term and (term.own_lesson if setting.problems else term.lesson)
    exchange = Exchange(
        team=seat.team,
        seat=seat,
        round_number=game.closed_rounds,
        question=question,
        language=language(),
        topic=reply.topic,
        subject=reply.subject,
        facts=reply.facts,
        next_question=reply.next_question,
        translations=translations,
        concept=card.key if card and card.kind == "concept" else "",
        spares_hints=bool(setting.problems),
    )
    _record(game.pk, exchange)
    return exchange


@transaction.atomic
def _record(game_id: int, exchange: Exchange) -> None:
    game = lock_game(game_id)
    if game.closed_rounds != exchange.round_number:
        raise RefusedError(_("Le tour vient de changer\u00a0: reposez votre question."))
    if conversation(game, exchange.team).count() >= settings.ARENA_COACH_QUOTA:
        raise RefusedError(_("Votre équipe a posé toutes ses questions pour ce tour."))
    if exchange.topic not in built_in.NEVER_REWORDED and language_model.is_on(game):
        exchange.wording, exchange.model_name = Exchange.Wording.AWAITED, settings.ARENA_COACH_MODEL
        exchange.awaited_until = timezone.now() + timedelta(seconds=settings.ARENA_COACH_TIMEOUT)
    exchange.save()
    if exchange.awaited_until:
        language_model.request_wording(game, exchange)
    log.info("seat %s asked the coach after round %s", exchange.seat_id, game.closed_rounds)
