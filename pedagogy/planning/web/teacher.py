"""The teacher's page: what is asked, who has handed it in, and where the class went wrong."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena.games.activities import set_activity_options
from arena.models import Game, Seat
from arena.web.teachers import game_view
from arena.web.visits import chosen_round
from pedagogy.planning.models import Budget
from pedagogy.planning.options import asks_budget, has_budgets
from pedagogy.planning.web.budget import correction_context
from pedagogy.planning.web.forms import BudgetSettingsForm


@game_view
def budgets(request: HttpRequest, game: Game) -> HttpResponse:
    if not game.economy_rules:
        raise Http404
    form = BudgetSettingsForm(game, request.POST or None)
    if form.is_valid():
        set_activity_options(game.pk, **form.cleaned_data)
        messages.success(request, _("Vos choix sont enregistrés."))
        return redirect("budget:teacher", game.slug)
    last = min(game.open_round, game.round_count)
    number = chosen_round(request, 1, last)
    of_round = Budget.objects.filter(seat__game=game, round_number=number).defer(
        "assumptions", "decision"
    )
    by_seat = {each.seat_id: each for each in of_round}
    seats = game.seats.select_related("team").order_by("team__number", "name", "pk")
    is_open = number == game.open_round
    rows = [
        (seat, by_seat.get(seat.pk))
        for seat in seats
        if seat.pk in by_seat or (is_open and seat.team and seat.status == Seat.Status.ACTIVE)
    ]
    context = {
        "game": game,
        "form": form,
        "is_on": has_budgets(game),
        "numbers": range(1, last + 1),
        "number": number,
        "is_open": is_open,
        "is_asked": asks_budget(game, number),
        "rows": rows,
        "lines": [] if is_open else _success_by_line(by_seat.values()),
    }
    return render(request, "planning/teacher.html", context)


@game_view
@require_safe
def one_budget(request: HttpRequest, game: Game, budget_id: int) -> HttpResponse:
    own = get_object_or_404(Budget, pk=budget_id, seat__game=game)
    context = correction_context(game, own, with_ledger=True) | {"game": game}
    return render(request, "planning/teacher_budget.html", context)


def _success_by_line(marked: Iterable[Budget]) -> list[tuple[str, float]]:
    """Among those who wrote something, the worst line first."""
    credits = defaultdict(list)
    for each in marked:
        for line, credit in each.credits.items() if each.filled else ():
            credits[line].append(credit)
    return sorted(((line, fmean(own)) for line, own in credits.items()), key=lambda row: row[::-1])
