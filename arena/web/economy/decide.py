"""The decision page. One address serves the page and, to htmx, its live forecast."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.engine.levers import Decision
from arena.engine.suggestion import suggested_plan
from arena.games import drafts
from arena.games.drafts import DraftConflictError, Stamp, TooLateError
from arena.models import Seat
from arena.web.economy.desk import Desk
from arena.web.economy.projection import project
from arena.web.economy.sheet import Sheet, differences, summary
from arena.web.links import link
from arena.web.refusals import refusal_as_message
from arena.web.sent_twice import repeatable
from arena.web.visits import Visit, render_tab, team_view

_COUNTER = forms.IntegerField(min_value=0, max_value=2**31 - 1)
_PAGE = forms.RegexField(r"\A[0-9a-f]{16}\Z")


@repeatable
@team_view
def decide(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if request.method == "POST":
        return _receive(request, visit)
    # `depuis` is the round that a page was showing when it was told to move on.
    has_closed = request.GET.get("depuis", "") in map(str, range(game.open_round))
    if game.is_finished or game.awaits_real_start or has_closed:
        return redirect("play:results", game.slug)
    if "depuis" in request.GET:
        return redirect("play:decide", game.slug)
    desk = Desk(game, visit.team)
    sheet = Sheet.showing(desk.setup, desk.starting_point())
    return _page(request, visit, desk, sheet, desk.new_stamp())


def _receive(request: HttpRequest, visit: Visit) -> HttpResponse:
    stamp, slug = _stamp(request), visit.game.slug
    is_live = "HX-Request" in request.headers
    try:
        drafts.check_round(visit.game, stamp)
        return _act(request, visit, stamp, is_live=is_live)
    except TooLateError as refusal:
        if is_live:
            return render(request, "economy/decide_too_late.html", {"reason": str(refusal)})
        if not drafts.was_played(visit.team, stamp):  # Else this is a double click.
            with refusal_as_message(request):
                raise
        return redirect(reverse("play:decide", args=[slug], query={"depuis": stamp.round_number}))


def _act(request: HttpRequest, visit: Visit, stamp: Stamp, *, is_live: bool) -> HttpResponse:
    game, seat, action = visit.game, visit.pupil, request.POST.get("action")
    if action == "withdraw":
        drafts.withdraw_decision(seat, stamp)
        return redirect("play:decide", game.slug)
    desk = Desk(game, visit.team)
    if action == "suggest":
        sheet = Sheet.showing(desk.setup, suggested_plan(desk.outlook))
        return _page(request, visit, desk, sheet, stamp, state="suggested")

    sheet = Sheet.typed(desk.setup, request.POST.dict())
    context: dict[str, Any] = {"state": "invalid"}
    if sheet.decision is not None:
        try:
            stamp = _store(request, seat, stamp, sheet.decision)
        except DraftConflictError as conflict:
            gaps = differences(desk.setup, sheet.decision, conflict.turn.draft)
            context = {"state": "conflict", "theirs": conflict.turn, "differences": gaps}
        else:
            if not is_live:
                query = f"?depuis={stamp.round_number}" if game.is_solo else ""
                return HttpResponseRedirect(link("play:decide", game.slug) + query)
            context = {"state": "saved"}
    if not is_live:
        return _page(request, visit, desk, sheet, stamp, **context)
    context |= _live(desk, sheet, stamp) | {"game": game}
    return render(request, "economy/decide_live.html", context)


def _store(request: HttpRequest, seat: Seat, stamp: Stamp, decision: Decision) -> Stamp:
    if request.POST.get("action") == "submit":
        drafts.submit_decision(seat, stamp, decision)
        return stamp
    if "overwrite" not in request.POST:
        return stamp._replace(draft_version=drafts.save_draft(seat, stamp, decision).draft_version)
    # The pupil has compared both versions, and keeps theirs over the one that was shown.
    stamp = stamp._replace(draft_version=_read(_COUNTER, request, "overwrite"))
    with transaction.atomic():
        if not seat.game.is_competitive:
            drafts.withdraw_decision(seat, stamp)
        drafts.save_draft(seat, stamp, decision)
    return stamp


def _page(
    request: HttpRequest, visit: Visit, desk: Desk, sheet: Sheet, stamp: Stamp, **extra: Any
) -> HttpResponse:
    turn = desk.turn
    context = desk.briefing() | _live(desk, sheet, stamp) | {"turn": turn}
    context |= {"state": "untouched" if turn.draft is None else "saved"} | extra
    if not extra and (turn.submitted_at or not visit.seat):
        context["summary"] = summary(desk.setup, desk.starting_point())
    else:
        context["groups"] = desk.groups(sheet)
    return render_tab(request, visit, "economy/decide.html", "play:decide", context)


def _live(desk: Desk, sheet: Sheet, stamp: Stamp) -> dict[str, Any]:
    projection = None if sheet.decision is None else project(desk.outlook, sheet.decision)
    return {"sheet": sheet, "stamp": stamp, "projection": projection}


def _stamp(request: HttpRequest) -> Stamp:
    round_number, team, version = (
        _read(_COUNTER, request, k) for k in ("round", "team", "version")
    )
    return Stamp(round_number, team, version, _read(_PAGE, request, "page"))


def _read(field: forms.Field, request: HttpRequest, name: str) -> Any:
    try:
        return field.clean(request.POST.get(name))
    except forms.ValidationError:
        raise BadRequest from None
