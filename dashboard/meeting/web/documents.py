"""A team's annual report and slides, for itself and for its teacher."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.models import Game, Team
from arena.web.teachers import game_view
from arena.web.visits import Visit, team_view
from common.documents.pdf import Document
from common.documents.slides import Deck
from common.jobs.web.files import archive_response, pdf_response, pptx_response
from dashboard.meeting.annual_report import AnnualReport, document_of
from dashboard.meeting.options import has_accounts, has_meeting
from dashboard.meeting.slides import deck_of


def team_file(request: HttpRequest, game: Game, team: Team, suffix: str, back: str) -> HttpResponse:
    if suffix not in ("pdf", "pptx"):
        raise Http404
    if not (has_meeting(game) and has_accounts(game)):
        return redirect(back)
    report = AnnualReport(game, team)
    if suffix == "pdf":
        return pdf_response(request, report.document, game, team.number, back=back)
    return pptx_response(request, deck_of(report), game, team.number, back=back)


@team_view
def own_file(request: HttpRequest, visit: Visit, suffix: str) -> HttpResponse:
    back = reverse("meeting:pupil", args=[visit.game.slug])
    return team_file(request, visit.game, visit.team, suffix, back)


@game_view
def file_of_team(request: HttpRequest, game: Game, number: int, suffix: str) -> HttpResponse:
    team = get_object_or_404(game.teams.human(), number=number)
    return team_file(request, game, team, suffix, reverse("meeting:teacher", args=[game.slug]))


@game_view
def every_file(request: HttpRequest, game: Game) -> HttpResponse:
    back = reverse("meeting:teacher", args=[game.slug])
    if not (has_meeting(game) and has_accounts(game)):
        return redirect(back)
    reports = [AnnualReport(game, team) for team in game.teams.human()]
    parts: list[Document | Deck] = [
        part._replace(title=f"{report.team.number} {part.title}")
        for report in reports
        for part in (report.document, deck_of(report))
    ]
    whole = document_of(_("assemblée générale %(game)s") % {"game": game}, reports)
    return archive_response(request, parts, whole, game, back=back)
