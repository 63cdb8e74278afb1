"""A team's books as a spreadsheet, which is slow enough to be a job."""

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.exports.workbook import write_workbook
from arena.games.rounds.postings import accounts_by_round, entries_of
from arena.models import Team
from arena.web.visits import Visit, team_view
from common.jobs.models import Job
from common.jobs.queue import require_file
from common.jobs.web.files import waiting_page
from common.web.downloads import XLSX, attachment


@team_view
def workbook(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, __ = visit
    # Postings never change, and a number is never given twice.
    version = f"{team.postings.aggregate(last=Max('pk'))['last']} {team}"
    job = require_file(write_books, game, team.number, version=version, arguments=team.pk)
    title = _("comptes %(team)s") % {"team": team}
    if not job.content:
        return waiting_page(request, job, title, reverse("play:books", args=[game.slug]))
    return attachment(bytes(job.content), XLSX, title, "xlsx")


def write_books(job: Job) -> bytes | None:
    if not (team := Team.objects.filter(pk=job.arguments).select_related("game").first()):
        return None
    periods = [
        (_("Tour %(number)s") % {"number": number} if number else _("Ouverture"), accounts)
        for number, accounts in accounts_by_round(team).items()
    ]
    return write_workbook(team.name, periods, entries_of(team), team.game.rules)
