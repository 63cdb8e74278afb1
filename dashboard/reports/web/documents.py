"""The PDFs of a game: a team's report, and the teacher's documents for the whole class."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from arena.models import Game, Team
from arena.web.economy.screens import has_results
from arena.web.teachers import game_view
from arena.web.visits import Visit, team_view
from common.documents.pdf import Document
from common.jobs.web.files import archive_response, pdf_response, waiting_page
from common.web.refusals import refusal_as_message
from dashboard.reports.class_documents import certificates, class_report
from dashboard.reports.pupils import counted_rounds
from dashboard.reports.team_report import team_report
from pedagogy.debrief.background import await_debriefs

CLASS_DOCUMENTS = {"classe": class_report, "attestations": certificates}
EVERY_TEAM = "equipes"


@game_view
def documents(request: HttpRequest, game: Game) -> HttpResponse:
    context = {
        "game": game,
        "has_rounds": bool(counted_rounds(game)),
        "teams": game.teams.human(),
    }
    return render(request, "reports/documents.html", context)


@game_view
def printed(request: HttpRequest, game: Game, kind: str) -> HttpResponse:
    if kind not in (*CLASS_DOCUMENTS, EVERY_TEAM):
        raise Http404
    back = reverse("reports:documents", args=[game.slug])
    if counted_rounds(game):
        if kind == EVERY_TEAM:
            return _every_report(request, game, back)
        with refusal_as_message(request):
            return pdf_response(request, CLASS_DOCUMENTS[kind](game), game, back=back)
    return redirect(back)


@game_view
def report_of_team(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    team = get_object_or_404(game.teams.human(), number=number)
    return _team_report(request, game, team, reverse("reports:documents", args=[game.slug]))


@team_view
def own_report(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    back = reverse("play:figures" if has_results(game) else "play:home", args=[game.slug])
    return _team_report(request, game, visit.team, back)


def results_panel(page: Any) -> dict[str, Any] | None:
    game = page["game"]
    return {} if counted_rounds(game) and not (page["team"].is_bot or game.is_sealed) else None


def _team_report(request: HttpRequest, game: Game, team: Team, back: str) -> HttpResponse:
    if not counted_rounds(game) or team.is_bot:
        return redirect(back)
    if job := await_debriefs(game, team):
        return waiting_page(request, job, _("rapport %(team)s") % {"team": team}, back)
    return pdf_response(request, team_report(game, team), game, team.number, back=back)


def _every_report(request: HttpRequest, game: Game, back: str) -> HttpResponse:
    title, teams = _("rapports de toutes les équipes %(game)s") % {"game": game}, game.teams.human()
    for team in teams:
        if job := await_debriefs(game, team):
            return waiting_page(request, job, title, back)
    reports = [team_report(game, team)._replace(title=f"{team.number} {team}") for team in teams]
    contents = (
        mark_safe(render_to_string("reports/pdf/team_contents.html", r.context)) for r in reports
    )
    whole = Document(title, "reports/pdf/teams.html", {"reports": contents})
    return archive_response(request, reports, whole, game, back=back)
