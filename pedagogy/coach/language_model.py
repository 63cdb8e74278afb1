"""Having an OpenAI-compatible endpoint word a reply. Only the background process calls it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django_tasks import task

from arena.models import Game
from arena.scenarios.formulas import typeset
from pedagogy.coach.built_in import REFUSALS
from pedagogy.coach.guards import INSTRUCTIONS, verdict, without_names
from pedagogy.coach.models import Exchange, ModelConsent

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam

log = logging.getLogger(__name__)

CALLS_AT_ONCE = 4
REMEMBERED_EXCHANGES = 2
MOST_TOKENS = 250

_calls = ThreadPoolExecutor(CALLS_AT_ONCE, "coach")


def is_configured() -> bool:
    return bool(settings.ARENA_COACH_URL and settings.ARENA_COACH_MODEL)


def is_on(game: Game) -> bool:
    return is_configured() and ModelConsent.objects.filter(game=game).exists()


@task()
def request_wording(exchange_id: int) -> None:
    """Returns at once: the queue has one worker, and debriefs must not wait behind a model."""
    _calls.submit(_in_thread, exchange_id)


def word(exchange_id: int) -> None:
    import openai  # It takes a second to load, and most servers never need it.

    exchange = Exchange.objects.filter(pk=exchange_id).select_related("team__game").first()
    if not exchange or not exchange.time_left or not is_on(exchange.team.game):
        return
    messages, facts = _conversation(exchange)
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
            completion = client.chat.completions.create(
                model=exchange.model_name,
                messages=messages,
                max_tokens=MOST_TOKENS,
                temperature=0.2,
            )
        reply = " ".join((completion.choices[0].message.content or "").split())
    # The client does not check the shape of what a server answers.
    except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError) as error:
        log.warning("the coach's language model failed: %s", type(error).__name__)
        reply, wording = "", Exchange.Wording.FAILED
    else:
        wording = verdict(reply, facts, exchange)
    # Once the built-in reply has been shown, it stays.
    Exchange.objects.filter(pk=exchange_id, awaited_until__gt=timezone.now()).update(
        wording=wording, worded=typeset(reply) if wording == Exchange.Wording.MODEL else ""
    )


def _in_thread(exchange_id: int) -> None:
    try:
        word(exchange_id)
    except Exception:  # A pool would swallow it.
        log.exception("the coach could not word exchange %s", exchange_id)
    finally:
        connection.close()


def _conversation(exchange: Exchange) -> tuple[list["ChatCompletionMessageParam"], str]:
    """The messages, and all that they state as fact."""
    game = exchange.team.game
    names = [name for pair in game.seats.values_list("name", "learner__name") for name in pair]
    names += [game.teacher.name] if game.teacher else []
    names += game.co_teachers.values_list("name", flat=True)
    names += game.school_class.entries.values_list("name", flat=True) if game.school_class else []
    before = exchange.team.coach_exchanges.filter(
        pk__lt=exchange.pk, round_number=exchange.round_number, is_outdated=False
    ).exclude(topic__in=REFUSALS)
    if exchange.spares_hints:
        before = before.filter(spares_hints=True)
    brief = INSTRUCTIONS.format(facts=exchange.facts, question=exchange.next_question)
    messages: list[ChatCompletionMessageParam] = [{"role": "system", "content": brief}]
    facts = [exchange.facts, exchange.next_question]
    for earlier in reversed(before.order_by("-pk")[:REMEMBERED_EXCHANGES]):
        facts.append(f"{earlier.facts} {earlier.next_question}")
        messages.append({"role": "user", "content": without_names(earlier.question, names)})
        messages.append({"role": "assistant", "content": facts[-1]})
    messages.append({"role": "user", "content": without_names(exchange.question, names)})
    return messages, " ".join(facts)
