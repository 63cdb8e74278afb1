"""A team's pro-forma statements, and the same as a workbook."""

from hashlib import sha256
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from arena.economy.deciding.open_round import OpenRound
from arena.economy.deciding.projection import is_forecast_hidden
from arena.economy.deciding.unfunded import unfunded
from arena.engine.inputs.levers import Decision
from arena.engine.planning.financing_plan import FROM_LEVEL, financing_plan
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import ProForma, pro_forma
from arena.models import Game, Team
from arena.web.economy.screens import is_being_decided
from arena.web.visits import Visit, render_tab, team_view
from common.charts import Chart, Series
from common.jobs.models import Job
from common.jobs.queue import require_file
from common.jobs.web.files import waiting_page
from common.numbers import euros
from common.web.downloads import XLSX, attachment
from pedagogy.planning import tables
from pedagogy.planning.options import has_pro_forma
from pedagogy.planning.workbook.writing import write_planner

SPREADS = ("10", "20", "30")  # Per cent of demand, either way.
CASES = {
    "bas": (gettext_lazy("Hypothèse basse"), -1),
    "prevu": (gettext_lazy("Votre prévision"), 0),
    "haut": (gettext_lazy("Hypothèse haute"), 1),
}
PARTS = {
    "resultat": gettext_lazy("Compte de résultat"),
    "tresorerie": gettext_lazy("Budget de trésorerie"),
    "bilan": gettext_lazy("Bilan"),
    "financement": gettext_lazy("Plan de financement"),
}


@team_view
@require_safe
def statement(request: HttpRequest, visit: Visit, key: str = "resultat") -> HttpResponse:
    game = visit.game
    parts = {k: name for k, name in PARTS.items() if k != "financement" or game.level >= FROM_LEVEL}
    if key not in parts or not (has_pro_forma(game) and game.economy_rules):
        raise Http404
    if not _is_readable(visit):
        context: dict[str, Any] = {"is_hidden": is_being_decided(game)}
        return render_tab(request, visit, "planning/closed.html", "play:activities", context)
    open_round = OpenRound(game, visit.team)
    outlook, decision = open_round.outlook, open_round.starting_point()
    spread = request.GET["ecart"] if request.GET.get("ecart") in SPREADS else SPREADS[0]
    case = request.GET["cas"] if request.GET.get("cas") in CASES else "prevu"
    changes = {name: sign * int(spread) / 100 for name, (__, sign) in CASES.items()}
    context = {
        "parts": parts,
        "key": key,
        "cases": {name: title for name, (title, __) in CASES.items()},
        "case": case,
        "spreads": SPREADS,
        "spread": spread,
        "estimate": sum(outlook.offer(decision).plan.estimates.values()),
        "unfunded": unfunded(outlook, decision),
    }
    if key == "financement":
        context["years"] = financing_plan(outlook, decision, changes[case])
    else:
        context |= _statement(key, outlook, decision, changes, case)
    return render_tab(request, visit, "planning/pro_forma.html", "play:activities", context)


def _statement(
    key: str, outlook: Outlook, decision: Decision, changes: dict[str, float], case: str
) -> dict[str, Any]:
    cases = {name: pro_forma(outlook, decision, change) for name, change in changes.items()}
    if key != "tresorerie":
        shown = tables.BALANCE_SHEET if key == "bilan" else tables.INCOME_STATEMENT
        sections = tables.statement_sections(shown, [each.accounts for each in cases.values()])
        return {"columns": [title for title, __ in CASES.values()], "sections": sections}
    rows = tables.shown_rows(tables.cash_cells(outlook, cases[case]))
    return {
        "columns": tables.month_names(outlook.setup.months),
        "sections": [("", rows)],
        "chart": _cash_chart(outlook, cases),
        "limit": cases[case].result.trace.cash.overdraft_limit,
    }


def _cash_chart(outlook: Outlook, cases: dict[str, ProForma]) -> Chart:
    opening, series = tables.opening_bank(outlook), []
    for name, planned in cases.items():
        balances = [opening, *tables.cash_cells(outlook, planned)["closing_bank"]]
        series.append(Series(str(CASES[name][0]), balances, is_highlighted=name == "prevu"))
    lowest = min(value or 0 for each in series for value in each.values)
    return Chart(
        _("Au plus bas, votre compte serait à %(amount)s") % {"amount": euros(lowest)},
        "line",
        "euros",
        [str(month) for month in range(outlook.setup.months + 1)],
        series,
        _("Solde en banque à la fin de chaque mois, avant les agios"),
    )


@team_view
@require_safe
def workbook(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, __ = visit
    if not (has_pro_forma(game) and _is_readable(visit)):
        return redirect("planning:pro_forma", game.slug)
    open_round = OpenRound(game, team)
    arguments = [team.pk, open_round.turn.pk, dict(open_round.starting_point())]
    version = sha256(repr((arguments, open_round.outlook.company, team.name)).encode()).hexdigest()
    job = require_file(write_workbook, game, team.number, version=version, arguments=arguments)
    title = _("prévisionnel %(team)s, tour %(number)s") % {"team": team, "number": game.open_round}
    if not job.content:
        return waiting_page(request, job, title, reverse("planning:pro_forma", args=[game.slug]))
    return attachment(bytes(job.content), XLSX, title, "xlsx")


def write_workbook(job: Job) -> bytes | None:
    team_id, turn_id, decision = job.arguments
    team = Team.objects.filter(pk=team_id).select_related("game").first()
    if not (team and team.open_turn and team.open_turn.pk == turn_id):
        return None
    open_round = OpenRound(team.game, team)
    return write_planner(team.name, open_round.rules, open_round.outlook, decision)


def link_panel(page: Any) -> dict[str, Any] | None:
    game: Game = page["game"]
    is_shown = has_pro_forma(game) and not is_forecast_hidden(game)
    return {"slug": game.slug} if is_shown else None


def _is_readable(visit: Visit) -> bool:
    """The teacher reads a hidden forecast in the students' corrections, and not here: the team's
    view is often on the projector."""
    return is_being_decided(visit.game) and not is_forecast_hidden(visit.game)
