"""A team's journal as a FEC file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from arena.engine.accounting.calendar import PERIOD_DAYS, financial_year
from arena.exports.fec import fec_name, write_fec
from arena.games.rounds.postings import entries_of
from arena.models import Game
from arena.web.visits import Visit, team_view


def played_years(game: Game) -> range:
    last_day = game.closed_rounds * PERIOD_DAYS[game.options.period]
    return range(game.rules.first_year, game.rules.first_year + financial_year(last_day))


@team_view
def journal_file(request: HttpRequest, visit: Visit, year: int) -> HttpResponse:
    if year not in played_years(visit.game):
        raise Http404
    fec = write_fec(entries_of(visit.team), visit.game.rules, year)
    disposition = content_disposition_header(True, fec_name(visit.team.pk, year)) or ""
    return HttpResponse(
        fec, "text/plain; charset=utf-8", headers={"Content-Disposition": disposition}
    )
