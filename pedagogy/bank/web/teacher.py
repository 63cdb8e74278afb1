"""The teacher at the bank: every team's file, and the answer to one."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena.engine.finance.loans import Loan
from arena.models import Game, Team, Turn
from arena.web.economy.hidden_fields import read_counter
from arena.web.economy.screens import economy_rules
from arena.web.teachers import game_view
from common.web.refusals import refusal_as_message
from pedagogy.bank import talks as rules
from pedagogy.bank.options import bank_options, can_borrow, has_bank
from pedagogy.bank.talks import Talks, talks_by_team
from pedagogy.bank.terms import Terms
from pedagogy.bank.web.forms import RefusalForm, TermsForm


@game_view
def overview(request: HttpRequest, game: Game) -> HttpResponse:
    if not can_borrow(game):
        raise Http404
    if request.method == "POST":
        rules.choose_banker(game.pk, is_teacher=request.POST.get("banker") == "teacher")
        return redirect("bank:teacher", game.slug)
    talks, loans = talks_by_team(game), _loans(game)
    context = {
        "game": game,
        "rows": [(team, talks.get(team.pk, Talks([])), own) for team, own in loans.items()],
        "teacher_is_banker": bank_options(game).teacher_is_banker,
    }
    return render(request, "bank/teacher.html", context)


@game_view
def team(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    if not can_borrow(game):
        raise Http404
    team = get_object_or_404(game.teams.human(), number=number)
    moves, action = list(team.bank_moves.all()), request.POST.get("action")
    talks = Talks([each for each in moves if each.number == game.open_round])
    start = Terms(*(talks.waiting.advice or talks.waiting.stored_terms)) if talks.waiting else None
    offer = TermsForm(request.POST if action == "offer" else None, economy_rules(game).setup, start)
    refusal = RefusalForm(request.POST if action == "refuse" else None, prefix="refusal")
    if request.method == "POST":
        stamp = team, read_counter(request, "round"), read_counter(request, "talks")
        if action not in ("robot", "offer", "refuse"):
            raise BadRequest
        if action == "robot" or offer.is_valid() or refusal.is_valid():
            with refusal_as_message(request):
                if action == "robot":
                    rules.hand_to_robot(*stamp)
                elif action == "offer":
                    rules.answer_as_teacher(*stamp, offer.terms(), offer.cleaned_data["text"])
                else:
                    rules.answer_as_teacher(*stamp, None, refusal.cleaned_data["text"])
                return redirect("bank:teacher", game.slug)
    context = {
        "game": game,
        "team": team,
        "talks": talks,
        "earlier": [each for each in moves if each not in talks.current],
        "loans": _loans(game)[team],
        "offer_form": offer,
        "refusal_form": refusal,
    }
    return render(request, "bank/team.html", context)


def waiting_files(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    if not (has_bank(game) and bank_options(game).teacher_is_banker) or game.is_finished:
        return None
    return {"waiting_files": rules.waiting_by_market(page.get("markets", [game]))}


def reopening_warning(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    return {} if has_bank(game) and not game.is_finished else None


def _loans(game: Game) -> dict[Team, tuple[Loan, ...]]:
    turns = Turn.objects.filter(team__in=game.teams.human(), number=game.open_round)
    outlook = economy_rules(game).outlook
    return {
        turn.team: outlook(turn.round.world, turn.opening, turn.number).company.loans
        for turn in turns.select_related("team", "round").order_by("team__number")
    }
