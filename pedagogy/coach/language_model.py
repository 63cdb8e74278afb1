"""Having an OpenAI-compatible endpoint word a reply. Only the background process calls it."""

import logging
from http import HTTPStatus
from importlib.util import find_spec
from typing import TYPE_CHECKING

from django.conf import settings
from django.core import checks
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.models import Game
from arena.scenarios.formulas import typeset
from common.jobs.models import Job
from common.jobs.queue import WAITING, add_job, jobs_of
from common.languages import speaking
from pedagogy.coach.built_in import NEVER_REWORDED
from pedagogy.coach.guards import instructions, verdict, without_names
from pedagogy.coach.models import Exchange, ModelConsent

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam

log = logging.getLogger(__name__)

REMEMBERED_EXCHANGES = 2


def is_configured() -> bool:
    return bool(settings.ARENA_COACH_URL and settings.ARENA_COACH_MODEL)


def check_client(**options: object) -> list[checks.Error]:
    if not is_configured() or find_spec("openai"):
        return []
    cause = _("ARENA_COACH_URL demande le paquet openai, qui n’est pas installé.")
    return [checks.Error(cause, hint=_("Installez-le\u00a0: pip install openai"), id="coach.E001")]


def is_on(game: Game) -> bool:
    return is_configured() and ModelConsent.objects.filter(game=game).exists()


def request_wording(game: Game, exchange: Exchange) -> None:
    add_job(word, game, exchange.pk, arguments=exchange.pk, queue=WAITING)


def wording_job(game: Game, exchange: Exchange) -> Job | None:
    if not exchange.time_left:
        return None
    if not (job := jobs_of(game, word, exchange.pk).filter(has_failed=False).first()):
        exchange.refresh_from_db()  # It has only just finished.
    return job


def word(job: Job) -> None:
    exchange = Exchange.objects.filter(pk=job.arguments).select_related("team__game").first()
    if not exchange or not exchange.time_left:
        return
    reply, wording = "", Exchange.Wording.BUILT_IN
    if is_on(exchange.team.game):
        with speaking(exchange.language):
            messages, facts = _conversation(exchange)
            reply, fault = _ask(exchange, messages)
            wording, reply = fault or verdict(reply, facts, exchange), typeset(reply)
    # Once the built-in reply has been shown, it stays.
    Exchange.objects.filter(pk=exchange.pk, awaited_until__gt=timezone.now()).update(
        wording=wording, worded=reply if wording == Exchange.Wording.MODEL else ""
    )


def _ask(
    exchange: Exchange, messages: list["ChatCompletionMessageParam"]
) -> tuple[str, Exchange.Wording | None]:
    """The model's reply, or why there is none."""
    import openai  # It takes a second to load, and most servers never need it.

    if not connection.in_atomic_block:
        connection.close()  # Back to the pool, for as long as the model takes.
    try:
        with openai.OpenAI(
            base_url=settings.ARENA_COACH_URL,
            # Never empty, or the client would send the machine's OPENAI_API_KEY instead.
            api_key=settings.ARENA_COACH_KEY or "none",
            timeout=exchange.time_left.total_seconds(),
            max_retries=0,
        ) as client:
            # No temperature and no limit on tokens: reasoning models refuse the first, spend the
            # second on thinking, and no name for it suits every server. The time-out bounds it.
            completion = client.chat.completions.create(
                model=exchange.model_name, messages=messages
            )
        choice = completion.choices[0]
        reply = _without_thinking(choice.message.content)
    except openai.APITimeoutError:
        return "", Exchange.Wording.AWAITED
    # The client does not check the shape of what a server answers.
    except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
        status = error.status_code if isinstance(error, openai.APIStatusError) else None
        log.warning("the coach's language model failed: %s %s", type(error).__name__, status or "")
        is_refusal = status and HTTPStatus.BAD_REQUEST <= status < HTTPStatus.INTERNAL_SERVER_ERROR
        return "", Exchange.Wording.REFUSED if is_refusal else Exchange.Wording.FAILED
    if choice.finish_reason == "length":
        return "", Exchange.Wording.CUT
    return reply, None if reply else Exchange.Wording.EMPTY


def _without_thinking(content: str | list[dict[str, str]] | None) -> str:
    """Some servers put it between tags before the reply, and Mistral's in a part of its own."""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return " ".join((content or "").rpartition("</think>")[2].split())


def _conversation(exchange: Exchange) -> tuple[list["ChatCompletionMessageParam"], str]:
    """The messages, and all that they state as fact."""
    game = exchange.team.game
    names = [name for pair in game.seats.values_list("name", "learner__name") for name in pair]
    names += [game.teacher.name] if game.teacher else []
    names += game.co_teachers.values_list("name", flat=True)
    names += game.school_class.entries.values_list("name", flat=True) if game.school_class else []
    before = exchange.team.coach_exchanges.filter(
        pk__lt=exchange.pk, round_number=exchange.round_number, is_outdated=False
    ).exclude(topic__in=NEVER_REWORDED)
    if exchange.spares_hints:
        before = before.filter(spares_hints=True)
    brief = instructions().format(facts=exchange.facts, question=exchange.next_question)
    messages: list[ChatCompletionMessageParam] = [{"role": "system", "content": brief}]
    facts = [exchange.facts, exchange.next_question]
    for earlier in reversed(before.order_by("-pk")[:REMEMBERED_EXCHANGES]):
        facts.append(" ".join(earlier.reply_in(exchange.language)[:2]))
        messages.append({"role": "user", "content": without_names(earlier.question, names)})
        messages.append({"role": "assistant", "content": facts[-1]})
    messages.append({"role": "user", "content": without_names(exchange.question, names)})
    return messages, " ".join(facts)
