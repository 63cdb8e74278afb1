"""One address serves the desks, their live forecast, the review, and the wait for the close."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import reswap

from arena.economy.deciding.decision_sheet import DecisionSheet
from arena.economy.deciding.desks import review
from arena.economy.deciding.open_round import OpenRound
from arena.economy.deciding.projection import project
from arena.economy.deciding.teammates import Gap, gaps, merged_in
from arena.economy.deciding.unfunded import unfunded
from arena.economy.dilemmas import offer_of, sequel_news
from arena.economy.portfolio.readings import readings_of
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Decision
from arena.engine.planning.suggestion import suggested_plan
from arena.games.rounds import drafts
from arena.games.rounds.drafts import DraftConflictError, Stamp, TooLateError
from arena.games.rounds.submissions import withdrawal_of
from arena.models import Game, Seat, Turn
from arena.web.economy.hidden_fields import read_counter, read_stamp, read_values
from arena.web.economy.screens import economy_rules
from arena.web.repeats.sent_twice import repeatable
from arena.web.visits import Visit, render_tab, team_view
from common.refusals import RefusedError
from common.web.htmx import htmx_of
from common.web.refusals import refusal_as_message
from common.wording import one_by_one

REVIEW = "relire"


@repeatable
@team_view
def decide(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if request.method == "POST":
        return _receive(request, visit)
    # `depuis` is the round that a page was showing when it was told to move on. A page that
    # is redrawn just as its round closes says so in a header.
    shown = request.GET.get("depuis") or request.headers.get("X-Round", "")
    has_closed = shown in map(str, range(game.open_round))
    if game.is_finished or game.awaits_real_start or has_closed:
        return redirect("play:results", game.slug)
    if "depuis" in request.GET:
        return redirect("play:decide", game.slug)
    open_round = _open_round(visit)
    is_review = REVIEW in request.GET or not visit.seat
    if open_round.turn.submitted_at and not is_review:
        context = {"turn": open_round.turn, "stamp": open_round.new_stamp()}
        return render_tab(request, visit, "economy/deciding/waiting.html", "play:decide", context)
    decision = open_round.starting_point()
    sheet, stamp = DecisionSheet.showing(open_round.setup, decision), open_round.new_stamp(decision)
    if is_review:
        reference = open_round.last or suggested_plan(open_round.outlook)
        lines = review(sheet, decision, reference, open_round.presence.idle)
        context = _context(open_round, sheet, stamp) | {"lines": lines}
        return render_tab(request, visit, "economy/deciding/review.html", "play:decide", context)
    return _desks(request, visit, open_round, sheet, stamp)


def _receive(request: HttpRequest, visit: Visit) -> HttpResponse:
    stamp, slug = read_stamp(request), visit.game.slug
    is_live = bool(htmx_of(request))
    try:
        drafts.check_round(visit.game, stamp)
        return _act(request, visit, stamp, is_live=is_live)
    except TooLateError as refusal:
        if is_live:
            reply = render(
                request, "economy/deciding/decide_too_late.html", {"reason": str(refusal)}
            )
            return reswap(reply, "none")
        if not drafts.was_played(visit.team, stamp):  # Else this is a double click.
            with refusal_as_message(request):
                raise
        return redirect(reverse("play:decide", args=[slug], query={"depuis": stamp.round_number}))


def _act(request: HttpRequest, visit: Visit, stamp: Stamp, *, is_live: bool) -> HttpResponse:
    game, seat, action = visit.game, visit.pupil, request.POST.get("action")
    if action == "withdraw":
        with refusal_as_message(request):
            drafts.withdraw_decision(seat, stamp)
    if action in ("withdraw", "discard"):
        return redirect("play:decide", game.slug)
    open_round = _open_round(visit)
    if action == "suggest":
        plan = open_round.suggestion(request.POST.get(ANSWER, ""))
        sheet = DecisionSheet.showing(open_round.setup, plan)
        return _desks(request, visit, open_round, sheet, stamp, state="suggested")

    sheet = DecisionSheet.typed(open_round.setup, request.POST.dict())
    context: dict[str, Any] = {"state": "invalid"}
    if sheet.decision is not None and (locked := open_round.trespasses(stamp, sheet.decision)):
        sheet = DecisionSheet(sheet.flagged(locked).cells, None)
    if (typed := sheet.decision) is not None:
        if action in ("insist", "replace"):
            stamp = _overrule(request, seat, stamp)
        refusal = None
        if action in ("review", "submit"):  # A teammate's last changes count too.
            whole, __ = drafts.merge_into(open_round.turn, stamp, typed)
            refusal = unfunded(open_round.outlook, whole)
        store = drafts.submit_decision if action == "submit" and not refusal else drafts.save_draft
        try:
            turn = store(seat, stamp, typed)
        except DraftConflictError as conflict:
            context = _conflict(game, open_round, conflict, typed) | {
                "is_submitting": action in ("review", "submit")
            }
            if not conflict.turn.submitted_at:
                stamp, sheet = _after_partial_save(stamp, sheet, typed, context["disputed"])
        else:
            merged = merged_in(open_round.setup, turn, typed)
            if not is_live and not refusal:
                return _after_saving(request, game, turn, merged)
            # A page that lacks a teammate's values stays behind, so that its poll redraws it.
            version = stamp.draft_version if merged else turn.draft_version
            stamp = stamp._replace(draft_version=version, shown=typed)
            sheet = DecisionSheet(sheet.cells, {**typed, **turn.draft})
            context = {"state": "submitted" if turn.submitted_at else "saved", "merged": merged}
            if refusal:
                sheet, context["unfunded"] = sheet.flagged(refusal.levers), refusal.reason
    if not is_live:
        return _desks(request, visit, open_round, sheet, stamp, **context)
    context |= _live(open_round, sheet, stamp) | {"game": game, "is_live": True}
    return render(request, "economy/deciding/decide_live.html", context)


def _overrule(request: HttpRequest, seat: Seat, stamp: Stamp) -> Stamp:
    """The pupil keeps their values over those that they were shown, and over no later one."""
    if request.POST["action"] == "replace":
        version = read_counter(request, "compared_version")
        with suppress(RefusedError):  # The save that follows says what stands in the way.
            drafts.withdraw_decision(seat, stamp._replace(draft_version=version))
    return stamp.showing(read_values(request, "compared"))


def _conflict(
    game: Game, open_round: OpenRound, conflict: DraftConflictError, typed: Decision
) -> dict[str, Any]:
    turn = conflict.turn
    is_final = turn.submitted_at and (game.is_competitive or turn.is_frozen)
    return {
        "state": "final" if is_final else "conflict",
        "theirs": turn,
        "disputed": gaps(open_round.setup, turn, typed, conflict.levers),
        "compared": {lever: turn.draft[lever] for lever in conflict.levers},
    }


def _after_partial_save(
    stamp: Stamp, sheet: DecisionSheet, typed: Decision, disputed: list[Gap]
) -> tuple[Stamp, DecisionSheet]:
    errors = {
        gap.lever: _("%(author)s a saisi %(stored)s entre-temps.")
        % {"author": gap.author, "stored": gap.stored}
        for gap in disputed
    }
    saved = {lever: value for lever, value in typed.items() if lever not in errors}
    return stamp.showing(saved), sheet.flagged(errors)


def _after_saving(request: HttpRequest, game: Game, turn: Turn, merged: list[Gap]) -> HttpResponse:
    action = request.POST.get("action")
    is_held_back = action == "submit" and not turn.submitted_at
    if is_held_back:
        messages.error(request, _("La décision vient de changer\u00a0: relisez-la, puis validez."))
    if merged:
        kept = one_by_one(f"{gap.label}, {gap.stored} ({gap.author})" for gap in merged)
        messages.info(
            request,
            _("La décision garde aussi ce qui a été saisi entre-temps\u00a0: %(kept)s.")
            % {"kept": kept},
        )
    query = f"?depuis={turn.number}" if game.is_solo else ""
    if action == "review" or is_held_back:
        query = f"?{REVIEW}"
    return HttpResponseRedirect(reverse("play:decide", args=[game.slug]) + query)


def _desks(
    request: HttpRequest,
    visit: Visit,
    open_round: OpenRound,
    sheet: DecisionSheet,
    stamp: Stamp,
    **extra: Any,
) -> HttpResponse:
    context = _context(open_round, sheet, stamp) | {
        "desks": open_round.desks(sheet),
        "desk": request.POST.get("bureau") or request.GET.get("bureau"),
        "offer_lock": open_round.locks.get(ANSWER),
        "state": "untouched" if open_round.turn.draft is None else "saved",
    }
    return render_tab(
        request, visit, "economy/deciding/decide.html", "play:decide", context | extra
    )


def _context(open_round: OpenRound, sheet: DecisionSheet, stamp: Stamp) -> dict[str, Any]:
    turn, outlook = open_round.turn, open_round.outlook
    return _live(open_round, sheet, stamp) | {
        "turn": turn,
        "withdrawal": withdrawal_of(turn),
        "offer": offer_of(outlook),
        "sequels": sequel_news(outlook.setup, outlook.company, outlook.round_number),
    }


def _live(open_round: OpenRound, sheet: DecisionSheet, stamp: Stamp) -> dict[str, Any]:
    game, decision = open_round.team.game, sheet.decision
    projection = None if decision is None else project(game, open_round.outlook, decision)
    context = {"sheet": sheet, "stamp": stamp, "projection": projection, "readings": None}
    if open_round.setup.home:
        typed, facts = (
            decision or open_round.starting_point(),
            projection.facts if projection else {},
        )
        context |= {
            "readings": readings_of(open_round.outlook, typed, facts),
            "idle": open_round.presence.idle,
        }
    return context


def _open_round(visit: Visit) -> OpenRound:
    economy_rules(visit.game)  # Another scenario's game has no such page.
    return OpenRound(visit.game, visit.team, visit.seat)
