"""“Has anything changed?”, for the teacher's screens. One query, so it asks nobody to sign in:
without a signed state, which only those screens are given, the answer is always “yes”."""

import time

from django.contrib.auth.decorators import login_not_required
from django.db.models import F, Sum
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from arena.models import Game, Round, Turn
from arena.web.polling import stale, unchanged

DRAFT_REFRESH_SECONDS = 10  # Drafts change at each keystroke, and the screen need not follow.


def pulse_address(game: Game, drafts: int | None = None) -> str:
    query = state_query(game.slug, game.revision, drafts)
    return reverse("teacher:pulse", args=[game.slug], query=query)


def state_query(slug: str, revision: int, drafts: int | None) -> dict[str, str]:
    """`drafts` is the sum of the open turns' versions, for a screen that depends on them."""
    query = {"state": _signed(slug, revision)}
    if drafts is not None:
        query |= {"drafts": _signed(slug, drafts), "at": str(int(time.time()))}
    return query


@login_not_required
@require_safe
def pulse(request: HttpRequest, slug: str) -> HttpResponse:
    return answer_pulse(request, slug, round__game__slug=slug)


def answer_pulse(request: HttpRequest, slug: str, **of_games: str) -> HttpResponse:
    """For a screen that shows the games of these turns, whose revisions add up."""
    turns = Turn.objects.filter(number=F("round__game__open_round"), **of_games).order_by()
    games = turns.values_list("round__game", "round__game__revision").annotate(Sum("draft_version"))
    asked = request.GET
    if games and asked.get("state") == _signed(slug, sum(game[1] for game in games)):
        now, signed = int(time.time()), _signed(slug, sum(game[2] for game in games))
        is_fresh = asked.get("at", "") in map(str, range(now - DRAFT_REFRESH_SECONDS, now + 1))
        if is_fresh or asked.get("drafts", signed) == signed:
            return unchanged()
    return stale()


def closed_round_address(game: Game, number: int) -> str:
    """For a page about one closed round, which pupils at work on the next must not redraw."""
    address = reverse("teacher:round_pulse", args=[game.slug, number])
    return f"{address}?state={_publication(game.slug, number)}"


@login_not_required
@require_safe
def closed_round_pulse(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    return unchanged() if request.GET.get("state") == _publication(slug, number) else stale()


def _publication(slug: str, number: int) -> str:
    shown = Round.objects.filter(game__slug=slug, number=number).values_list(
        "closed_at",
        "scoring__standings",
        "game__open_round",
        "game__round_count",
        "game__teacher_options",
    )
    return _signed(slug, list(shown))


def _signed(slug: str, value: object) -> str:
    return salted_hmac("teacher-pulse", f"{slug}:{value}", algorithm="sha256").hexdigest()[:16]
