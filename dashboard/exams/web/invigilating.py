"""What a student may open during an exam."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from arena.models import Seat
from arena.web.visits import page_name
from dashboard.exams.models import Sitting
from dashboard.exams.setting import has_exam

WRITING_PAGES = {"play:decide", "play:offer", "exam:paper", "exam:question"}
# They show the company and its market as they are, and advise nothing.
READING_PAGES = {
    *("play:home", "play:company", "play:brand", "play:scene_part", "play:rivals"),
    *("play:newspaper", "play:customers", "play:market", "ranking"),
    *("play:results", "play:cash", "play:figures", "play:explorer"),
    *("play:books", "play:statement", "play:entries", "play:workbook", "play:fec"),
}
ALLOWED_PAGES = WRITING_PAGES | READING_PAGES


def guard(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    if seat.parent_id:
        return _guard_paper(request, seat)
    return _guard_class(request, seat) if has_exam(seat.game) else None


def _guard_class(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    """The class's game has a coach and corrections, so its pages lead to a running paper."""
    if page_name(request) in ("exam:home", "play:access"):
        return None
    running = Sitting.objects.filter(seat=seat, ended_at=None).values_list("game__slug", flat=True)
    return redirect("exam:paper", slug) if (slug := running.first()) else None


def _guard_paper(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    """Once the paper has ended, it is shut until the release, and can only be read after it."""
    game, page = seat.game, page_name(request)
    sittings = Sitting.objects.select_related("exam", "seat__game").defer("secret_exercises")
    game.sitting = sitting = sittings.get(game=game)
    if page == "play:access":
        return redirect(page, sitting.seat.game.slug)
    if sitting.is_writing or not (game.is_sealed or page in WRITING_PAGES):
        return None
    if request.method == "POST" and sitting.ending != Sitting.Ending.HANDED_IN:
        messages.error(request, _("Votre épreuve est terminée."))
    return redirect("exam:home", sitting.seat.game.slug)


def to_question(page: Any) -> dict[str, Any] | None:
    return {} if page["game"].is_sealed else None
