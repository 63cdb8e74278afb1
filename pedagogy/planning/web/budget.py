"""A student's budget: starting it, filling it in, and its correction once the round has closed."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from arena.models import Game, Seat
from arena.web.economy.hidden_fields import read_counter, read_values
from arena.web.economy.screens import economy_rules
from arena.web.repeats.sent_twice import repeatable
from arena.web.visits import Visit, render_tab, team_view
from common.refusals import RefusedError
from common.web.body_limits import body_limit
from common.web.downloads import XLSX, attachment
from common.web.htmx import htmx_of
from common.web.refusals import refusal_as_message
from common.wording import one_by_one
from pedagogy.planning.budget import files, handing_in, wording
from pedagogy.planning.budget.ledger import beside_ledger
from pedagogy.planning.budget.marking import mark
from pedagogy.planning.models import Budget
from pedagogy.planning.options import asks_budget, has_budgets, planning_options
from pedagogy.planning.web.forms import Grid

TAB = "play:activities"
NAMED_ROWS = 5


@repeatable
@team_view
def budget(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, seat = visit.game, visit.seat
    if not has_budgets(game):
        raise Http404
    if request.method == "POST":
        return _save(request, visit)
    own = Budget.objects.filter(seat=seat, round_number=game.open_round).first() if seat else None
    return _page(request, visit, own)


def _page(
    request: HttpRequest, visit: Visit, own: Budget | None, grid: Grid | None = None
) -> HttpResponse:
    game, team, seat = visit
    marked = Budget.objects.filter(seat=seat, round_number__lt=game.open_round, score__isnull=False)
    context: dict[str, Any] = {
        "title": wording.TITLES[planning_options(game).budget_kind],
        "is_asked": handing_in.takes_budgets(game, game.open_round),
        "marked": marked.order_by("round_number").values_list("round_number", "score"),
        "budget": own,
    }
    if context["is_asked"] and own and own.score is None:
        context |= sheet_context(game, own) | {
            "grid": grid or Grid(own),
            "is_outdated": handing_in.current_exercise(game, team)[0] != own.exercise,
        }
    return render_tab(request, visit, "planning/budget.html", TAB, context)


def _save(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, number, grid, refusal = visit.pupil, read_counter(request, "round"), None, ""
    try:
        own = _started(seat, number)
        grid = Grid(own)
        changes = grid.read(request.POST.dict(), read_values(request, "shown"))
        handing_in.save_cells(seat, number, changes)
    except RefusedError as error:
        refusal = str(error)
    if htmx_of(request):
        context = {"grid": grid, "refusal": refusal, "is_live": True}
        return render(request, "planning/budget_saved.html", context)
    if refusal:
        messages.error(request, refusal)
    elif grid and grid.has_errors:
        reason = _("Tout est enregistré, sauf les cases à corriger.")
        messages.error(request, reason, extra_tags="partial")
        return _page(request, visit, own, grid)
    else:
        messages.success(request, _("Votre budget est enregistré."))
    return redirect("budget:own", visit.game.slug)


@repeatable
@team_view
@require_POST
def start(request: HttpRequest, visit: Visit) -> HttpResponse:
    with refusal_as_message(request):
        handing_in.take_assumptions(visit.pupil, visit.team, read_counter(request, "round"))
    return redirect("budget:own", visit.game.slug)


@body_limit(files.MAX_BYTES)
@team_view
@require_POST
def upload(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, number = visit.pupil, read_counter(request, "round")
    with refusal_as_message(request):
        own, file = _started(seat, number), request.FILES.get("file")
        if not file:
            raise RefusedError(_("Choisissez un fichier."))
        cells, skipped = files.read_budget(own.exercise, file.read())
        handing_in.save_cells(
            seat, number, {key: dict(enumerate(row)) for key, row in cells.items()}
        )
        messages.success(request, _("Votre fichier est enregistré. Vérifiez les montants lus."))
        if skipped:
            text = _(
                "Ces lignes ne sont pas celles du budget, et n’ont pas été lues\u00a0: %(rows)s."
            )
            messages.warning(request, text % {"rows": one_by_one(skipped[:NAMED_ROWS])})
    return redirect("budget:own", visit.game.slug)


@team_view
@require_safe
def blank_file(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, seat = visit.game, visit.pupil
    with refusal_as_message(request):
        own = _started(seat, game.open_round)
        title = _("budget du tour %(number)s") % {"number": game.open_round}
        content = files.blank_file(seat.name, economy_rules(game), own.exercise, own.cells)
        return attachment(content, XLSX, title, "xlsx")
    return redirect("budget:own", game.slug)


@team_view
@require_safe
def correction(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    game = visit.game
    if not has_budgets(game) or number >= game.open_round:
        raise Http404
    own = get_object_or_404(Budget, seat=visit.pupil, round_number=number, score__isnull=False)
    if own.assumptions and not own.is_correction_seen:
        Budget.objects.filter(pk=own.pk, score__isnull=False).update(is_correction_seen=True)
    # A student who has changed team no longer reads the former one's books.
    context = correction_context(game, own, with_ledger=own.team_id == visit.team.pk)
    return render_tab(request, visit, "planning/correction.html", TAB, context)


def sheet_context(game: Game, own: Budget) -> dict[str, Any]:
    exercise = own.exercise
    return {
        "title": wording.TITLES[exercise.kind],
        "exercise": exercise,
        "columns": wording.column_names(exercise),
        "assumptions": wording.assumptions_by_line(economy_rules(game), exercise),
        "conventions": wording.conventions(exercise),
    }


def correction_context(game: Game, own: Budget, *, with_ledger: bool) -> dict[str, Any]:
    if not own.assumptions:
        return {"budget": own, "title": _("Budget")}
    marking, ledger = mark(own.exercise, own.cells), None
    if with_ledger and own.team and own.round_number < game.open_round:
        rules, kind = economy_rules(game), own.exercise.kind
        ledger = beside_ledger(rules, own.team, own.round_number, kind, marking)
    return sheet_context(game, own) | {"budget": own, "marking": marking, "ledger": ledger}


def reminder_panel(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    is_asked = page["seat"] and asks_budget(game, game.open_round)
    return {"address": reverse("budget:own", args=[game.slug])} if is_asked else None


def _started(seat: Seat, number: int) -> Budget:
    budgets = Budget.objects.filter(seat=seat, round_number=number, assumptions__isnull=False)
    if not (own := budgets.first()):
        raise RefusedError(_("Ce budget n’est pas commencé."))
    return own
