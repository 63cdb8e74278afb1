"""The teacher at the door: who waits, who is shut out by a throttle, and who should not be in."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena.games.identity import blocked_joins
from arena.models import Game, Seat
from arena.web.teachers import game_view
from common.web.refusals import action
from common.wording import counted
from dashboard.teacher.intruders import remove_intruders
from licensing.web.access import account_of


class Waiting(NamedTuple):
    seat: Seat
    has_submitted: bool  # The team that they would join, or any if that is still open.
    rival: Seat | None  # A seat of another team that the same browser made.


class Suspect(NamedTuple):
    seat: Seat
    is_ticked: bool
    of_its_browser: int  # How many seats that browser made, on the first of them.


def waiting_room(seats: list[Seat], submitted: set[int]) -> list[Waiting]:
    """`submitted` are the teams that have."""
    playing = [seat for seat in seats if seat.status == Seat.Status.ACTIVE and seat.browser]
    return [
        Waiting(
            seat,
            seat.team_id in submitted if seat.team_id else bool(submitted),
            next(
                (x for x in playing if x.browser == seat.browser and x.team_id != seat.team_id),
                None,
            ),
        )
        for seat in seats
        if seat.status == Seat.Status.WAITING
    ]


@action(game_view, back="teacher:game")
def let_in(request: HttpRequest, game: Game) -> None:
    blocked_joins.let_in(game)
    messages.success(request, _("Pendant une heure, vos élèves entrent sans attendre."))


@game_view
def intruders(request: HttpRequest, game: Game) -> HttpResponse:
    """Tick them, read what will go, then confirm."""
    answers = Count("attempts", filter=Q(attempts__answered_at__isnull=False))
    seats = list(game.seats.select_related("team").annotate(answers=answers).order_by("pk"))
    sent = set(request.POST.getlist("seats"))
    ticked = [seat for seat in seats if str(seat.pk) in sent]
    if ticked and "confirm" in request.POST:
        count = remove_intruders(game.pk, [x.pk for x in ticked], account_of(request).name)
        messages.success(request, counted(count, "intrus retiré", "intrus retirés") + ".")
        return redirect("teacher:game", game.slug)
    if ticked and "review" in request.POST:
        return render(
            request, "teacher/classroom/intruders_review.html", {"game": game, "seats": ticked}
        )
    if "review" in request.POST:
        messages.error(request, _("Cochez au moins un nom."))
    context = {"game": game, "suspects": _suspects(request, seats, ticked)}
    return render(request, "teacher/classroom/intruders.html", context)


def _suspects(request: HttpRequest, seats: Sequence[Seat], ticked: Sequence[Seat]) -> list[Suspect]:
    """A button ticks a browser's seats, or a seat and all who came after it."""
    by_key = {str(seat.pk): seat for seat in seats}
    like, since = (by_key.get(request.POST.get(name, "")) for name in ("like", "since"))
    chosen = {seat.pk for seat in ticked}
    chosen |= {x.pk for x in seats if like and x.browser and x.browser == like.browser}
    chosen |= {x.pk for x in seats if since and x.pk >= since.pk}
    made = Counter(seat.browser for seat in seats if seat.browser)
    return [Suspect(seat, seat.pk in chosen, made.pop(seat.browser, 0)) for seat in seats]
