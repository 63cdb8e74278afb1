"""The tools, open to anyone; and the same tools inside a game, filled with the team's figures."""

import secrets
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from arena.models import Game
from arena.web.visits import Visit, render_tab, team_view
from common.languages import DRAWN_IN, language
from common.web.htmx import htmx_of
from pedagogy.cards import decision_models
from pedagogy.toolbox.catalogue import CALCULATORS, SHELVES, TOOLS
from pedagogy.toolbox.prefill import has_toolbox, team_figures
from pedagogy.toolbox.route_calculator import CALCULATOR, LARGEST_SEED
from pedagogy.toolbox.tool import Tool, ToolForm

TAB = "toolbox:game_index"


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "toolbox/index.html", _shelves(None))


@login_not_required
@require_safe
def tool(request: HttpRequest, key: str) -> HttpResponse:
    form = ToolForm(_named(key), request.GET.dict())
    if "roll" in request.GET:
        return redirect(_address(form.tool, form.typed | {"seed": secrets.randbelow(LARGEST_SEED)}))
    return render(request, _template(request, form.tool), _sheet(request, form, None))


@team_view
@require_safe
def game_index(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not has_toolbox(visit.game):
        return redirect("toolbox:index")
    return render_tab(request, visit, "toolbox/index.html", TAB, _shelves(visit.game))


@team_view
@require_safe
def game_tool(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    chosen, game = _named(key), visit.game
    if not _opens_in(game, chosen):
        return redirect(_address(chosen))
    is_prefilled = chosen.fields.keys().isdisjoint(request.GET)
    typed = (
        chosen.filled_from(team_figures(game, visit.team)) if is_prefilled else request.GET.dict()
    )
    context = _sheet(request, ToolForm(chosen, typed), game)
    context["is_prefilled"] = is_prefilled and bool(typed)
    return render_tab(request, visit, _template(request, chosen), TAB, context)


def model_link(page: Any) -> dict[str, Any]:
    seat = page.get("own_seat")
    game = page.get("game") or (seat and seat.game)
    calculator = CALCULATORS[page["model"].key]
    return {"calculator": calculator, "address": _address(calculator, game=game)}


def _named(key: str) -> Tool:
    if key not in TOOLS:
        raise Http404
    return TOOLS[key]


def _opens_in(game: Game, chosen: Tool) -> bool:
    return has_toolbox(game) and chosen is not CALCULATOR


def _address(
    chosen: Tool, values: Mapping[str, object] | None = None, game: Game | None = None
) -> str:
    if game and _opens_in(game, chosen):
        path = reverse("toolbox:game_tool", args=[game.slug, chosen.slug])
    else:
        path = reverse("toolbox:tool", args=[chosen.slug])
    return f"{path}?{urlencode({**values, DRAWN_IN: language()})}" if values else path


def _frame(game: Game | None) -> dict[str, Any]:
    if game:
        return {"frame": "play/base.html", "index": reverse(TAB, args=[game.slug])}
    return {"frame": "base.html", "index": reverse("toolbox:index")}


def _shelves(game: Game | None) -> dict[str, Any]:
    shelves = [
        (title, [(each, _address(each, game=game), icon) for icon, each in tools.items()])
        for title, tools in SHELVES.items()
        if not game or CALCULATOR not in tools.values()
    ]
    return _frame(game) | {"shelves": shelves}


def _template(request: HttpRequest, chosen: Tool) -> str:
    is_typing = htmx_of(request).trigger == "tool"
    return "toolbox/live.html" if is_typing else chosen.template


def _sheet(request: HttpRequest, form: ToolForm, game: Game | None) -> dict[str, Any]:
    chosen, outcome = form.tool, form.outcome()
    context = _frame(game) | {
        "tool": chosen,
        "form": form,
        "outcome": outcome,
        "working": outcome.working,
        "models": [decision_models()[key] for key in chosen.models],
        "address": _address(chosen, form.typed, game),
        "blank": _address(chosen, game=game),
        "example": _address(chosen, chosen.example, game),
    }
    if outcome.working:
        # The public address, which opens for anyone: a game's opens only for its own pupils.
        link = request.build_absolute_uri(_address(chosen, form.typed))
        context["summary"] = "\n".join((str(chosen.title), *outcome.working.lines(), "", link))
    return context
