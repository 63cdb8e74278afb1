"""The PDFs: a team's at once, a whole class's through the queue."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from arena.exports.pdf import PDF
from arena.models import Game, Team
from arena.web.downloads import attachment
from arena.web.refusals import refusal_as_message
from arena.web.visits import Visit, team_view
from dashboard.reports.kept_reports import kept_report
from dashboard.reports.models import Printing
from dashboard.reports.printing import order_printing
from dashboard.reports.pupils import counted_rounds
from dashboard.reports.team_report import NotYetError
from dashboard.teacher.access import game_view

CONTENTS = {
    Printing.Kind.CLASS: "Pour vous\u00a0: classement, notions, erreurs fréquentes et notes.",
    Printing.Kind.TEAMS: "À distribuer\u00a0: un PDF par équipe, dans une archive ZIP.",
    Printing.Kind.CERTIFICATES: "Une page par élève ayant joué, sans sa note.",
}


@game_view
def documents(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        if (kind := request.POST.get("kind", "")) in Printing.Kind.values:
            with refusal_as_message(request):
                order_printing(game.pk, kind)
        return redirect("reports:documents", game.slug)
    printings = {each.kind: each for each in game.printings.defer("content")}
    context = {
        "game": game,
        "has_rounds": bool(counted_rounds(game)),
        "offered": [(kind, contents, printings.get(kind)) for kind, contents in CONTENTS.items()],
        "is_running": any(each.is_running for each in printings.values()),
        "teams": game.teams.filter(temperament=""),
    }
    return render(request, "reports/documents.html", context)


@game_view
def printed(request: HttpRequest, game: Game, kind: str) -> HttpResponse:
    if kind not in Printing.Kind.values:
        raise Http404
    printing = game.printings.filter(kind=kind).first()
    if not printing or not printing.is_ready:
        messages.info(request, "Ce document n’est plus à jour\u00a0: préparez-le de nouveau.")
        return redirect("reports:documents", game.slug)
    form = ("application/zip", "zip") if kind == Printing.Kind.TEAMS else (PDF, "pdf")
    title = f"{printing.get_kind_display()} {game}"
    return attachment(bytes(printing.content), form[0], title, form[1])


@game_view
def report_of_team(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    team = get_object_or_404(game.teams, number=number, temperament="")
    return _team_report(request, game, team, reverse("reports:documents", args=[game.slug]))


@team_view
def own_report(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    return _team_report(request, game, visit.team, reverse("play:home", args=[game.slug]))


def results_panel(page: Any) -> dict[str, Any] | None:
    return {} if counted_rounds(page["game"]) and not page["team"].is_bot else None


def _team_report(request: HttpRequest, game: Game, team: Team, back: str) -> HttpResponse:
    if not counted_rounds(game) or team.is_bot:
        return redirect(back)
    try:
        return attachment(kept_report(game, team), PDF, f"rapport {team}", "pdf")
    except NotYetError:
        waiting = render(request, "reports/waiting.html", {"back": back})
        waiting["Refresh"] = "2"
        return waiting
