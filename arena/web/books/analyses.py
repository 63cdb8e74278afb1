"""Cost accounting and the tableau de financement, and the entries behind their amounts."""

from django.http import Http404, HttpRequest, HttpResponse

from arena.economy.costing.catalogue import Subject, subjects_of
from arena.economy.costing.closed_round import ClosedRound
from arena.engine.accounting.statements import STATEMENTS
from arena.web.books.statements import entry_rows
from arena.web.economy.screens import economy_rules
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from arena.words.costing import NATURES


def _opened(request: HttpRequest, visit: Visit, key: str) -> tuple[list[Subject], Subject, int]:
    subjects = subjects_of(visit.game, is_teacher=visit.seat is None)
    if not (subject := next((each for each in subjects if each.key == key), None)):
        raise Http404
    return subjects, subject, chosen_round(request, 1, visit.game.closed_rounds)


@team_view
def analysis(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    subjects, subject, number = _opened(request, visit, key)
    context = {
        "statements": STATEMENTS,
        "subjects": subjects,
        "subject": subject,
        "number": number,
        "numbers": range(1, visit.game.closed_rounds + 1),
        "analysis": subject.analyse(ClosedRound(economy_rules(visit.game), visit.team, number)),
    }
    return render_tab(request, visit, "play/analysis.html", "play:books", context)


@team_view
def entries(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    """Those of the address's natures (`poste`) that were booked for all its subjects (`objet`)."""
    _, subject, number = _opened(request, visit, key)
    closed = ClosedRound(economy_rules(visit.game), visit.team, number)
    natures = [each for each in NATURES if each in request.GET.getlist("poste")]
    of = [each for each in closed.names if each in request.GET.getlist("objet")]
    lines = closed.filing.lines(*natures, of=of)
    total = sum(line.amount for line in lines)
    counted: dict[int, dict[str, int]] = {}
    for line in sorted(lines):
        amounts = counted.setdefault(line.entry, {})
        amounts[line.account] = amounts.get(line.account, 0) + line.amount
    sign = -1 if total < 0 else 1
    shown = [(closed.entries[n], x.keys(), sign * sum(x.values())) for n, x in counted.items()]
    context = {
        "subject": subject,
        "number": number,
        "natures": [NATURES[each] for each in natures if closed.filing.lines(each, of=of)],
        "names": [closed.names[each] for each in of],
        "total": total,
        "rows": entry_rows(visit.game, shown),
    }
    return render_tab(request, visit, "play/analysis_entries.html", "play:books", context)
