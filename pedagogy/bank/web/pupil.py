"""A team at the bank: its plan, its talks, and the loans that it has to repay."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.deciding.open_round import OpenRound
from arena.economy.deciding.projection import is_forecast_hidden
from arena.web.economy.hidden_fields import read_counter
from arena.web.economy.screens import economy_rules, is_being_decided
from arena.web.visits import Visit, render_tab, team_view
from common.web.refusals import refusal_as_message
from pedagogy.bank.banker import plan_with
from pedagogy.bank.options import LEVER, bank_options, has_bank
from pedagogy.bank.talks import Kind, Talks, ask, drop, sign, talks_of
from pedagogy.bank.web.forms import RequestForm, TermsForm
from pedagogy.roles.holding import lever_locks

FORMS = {"request": RequestForm, "preview": RequestForm, "counter": TermsForm}


@team_view
def desk(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    if not has_bank(game):
        raise Http404
    setup, action, sent = economy_rules(game).setup, request.POST.get("action", ""), None
    if request.method == "POST":
        stamp = visit.pupil, read_counter(request, "round"), read_counter(request, "talks")
        if action in ("sign", "drop"):
            with refusal_as_message(request):
                (sign if action == "sign" else drop)(*stamp)
            return redirect("bank:desk", game.slug)
        if action not in FORMS:
            raise BadRequest
        sent = FORMS[action](request.POST, setup)
        sent.fields["text"].required = action == "request"
        if sent.is_valid() and action != "preview":
            with refusal_as_message(request):
                ask(*stamp, sent.terms(), sent.cleaned_data["text"], is_counter=action == "counter")
                return redirect("bank:desk", game.slug)

    moves, open_round = list(team.bank_moves.all()), OpenRound(game, team)
    talks = Talks([each for each in moves if each.number == game.open_round])
    is_open = is_being_decided(game) and not open_round.turn.is_frozen
    lock = lever_locks(game, seat).get(LEVER) if seat and is_open else None
    context: dict[str, Any] = {
        "talks": talks,
        "earlier": [each for each in moves if each not in talks.current],
        "loans": open_round.outlook.company.loans,
        "is_open": is_open,
        "may_act": seat and is_open and not lock,
        "lock": lock,
        "is_submitted": open_round.turn.submitted_at,
        "hides_forecast": is_forecast_hidden(game),
        "teacher_is_banker": bank_options(game).teacher_is_banker,
        "request_form": RequestForm(None, setup) if action in ("", "counter") else sent,
        "counter_form": sent
        if action == "counter"
        else TermsForm(None, setup, talks.offer.terms if talks.offer else None),
        "plan": None,
        "previewed": sent.terms() if sent and action == "preview" and sent.is_valid() else None,
    }
    if is_open and talks.may_request and not context["hides_forecast"]:
        decision = open_round.starting_point()
        context["plan"] = plan_with(open_round.outlook, decision, context["previewed"])
    return render_tab(request, visit, "bank/desk.html", "play:activities", context)


def reminder(page: Any) -> dict[str, Any] | None:
    """Beside the decision: what it can count on, and what it cannot."""
    game = page["game"]
    if not has_bank(game) or not (talks := talks_of(page["team"], game.open_round)).moves:
        return None
    return {"talks": talks, "is_signed": talks.state == Kind.SIGNED}
