"""What a market's own pages say of its seminar."""

from typing import Any

from arena.extensions import Panel
from arena.models import Seat, Turn


def in_market(page: Any) -> dict[str, Any] | None:
    return {} if page["game"].seminar_id else None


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
    Panel("teacher-strip", "teacher/seminars/strip.html", in_market),
    Panel("ranking-foot", "teacher/seminars/ranking_link.html", in_market),
    Panel("activities", "teacher/seminars/card.html", outside_seminar),
)
