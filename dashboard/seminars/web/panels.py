"""What a market's own pages say of its seminar."""

from typing import Any

from django.urls import reverse

from arena.extensions import Panel
from arena.games.teaching import taught_games
from arena.models import Seat, Turn
from licensing.web.access import account_of


def in_market(page: Any) -> dict[str, Any] | None:
    return {} if page["game"].seminar_id else None


def own_markets(page: Any) -> dict[str, Any] | None:
    """Each leads to the same page of that market, unless the page is about one team or pupil."""
    game, request = page["game"], page["request"]
    if not game.seminar_id:
        return None
    match = request.resolver_match
    is_shared = request.method == "GET" and match.kwargs == {"slug": game.slug}
    name = match.view_name if is_shared else "teacher:game"
    markets = taught_games(account_of(request)).filter(seminar=game.seminar_id)
    ordered = markets.only("slug", "market_number").order_by("market_number")
    return {"market_links": [(each, reverse(name, args=[each.slug])) for each in ordered]}


def outside_seminar(page: Any) -> dict[str, Any] | None:
    return None if page["game"].seminar_id else {}


def closing_others(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    if not game.seminar_id or "charge" in page:
        return None
    at_work = Turn.objects.filter(
        team__game__seminar=game.seminar_id,
        team__seats__status=Seat.Status.ACTIVE,
        number=game.open_round,
        submitted_at=None,
    )
    return {"at_work": at_work.exclude(team__game=game).values("team").distinct().count()}


SEMINAR_PANELS = (
    Panel("closing-warning", "teacher/seminars/closing_warning.html", closing_others),
    Panel("teacher-strip", "teacher/seminars/strip.html", own_markets),
    Panel("ranking-foot", "teacher/seminars/ranking_link.html", in_market),
    Panel("activities", "teacher/seminars/card.html", outside_seminar),
)
