"""One pupil's trail, beside their mark."""

from decimal import Decimal

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.teachers import game_view
from dashboard.reports.marking import adjust_mark
from dashboard.reports.marks import MarkBook
from dashboard.reports.pupils import pupils_of
from dashboard.reports.trail import trail_of
from dashboard.reports.web.forms import AdjustmentForm


@game_view
def pupil(request: HttpRequest, game: Game, reference: str) -> HttpResponse:
    book = MarkBook(game)
    references = [mark.reference for mark in book.marks]
    if reference not in references:
        raise Http404
    index = references.index(reference)
    mark, following = book.marks[index], book.marks[index + 1 : index + 2]
    saved = mark.adjustment
    initial = {"points": saved.points or None, "override": saved.override, "comment": saved.comment}
    form = AdjustmentForm(request.POST or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        points = given["points"] or Decimal(0)
        adjust_mark(game.pk, mark.line, points, given["override"], given["comment"])
        messages.success(request, _("Note de %(line)s enregistrée.") % {"line": mark.line.name})
        shown = following[0] if following and "next" in request.POST else mark
        if shown.reference not in [line.reference for line in pupils_of(game)]:
            # A leaver with no mark left.
            return redirect("reports:marks", game.slug)
        return redirect("reports:trail", game.slug, shown.reference)
    context = {
        "game": game,
        "book": book,
        "mark": mark,
        "form": form,
        "previous": book.marks[index - 1] if index else None,
        "following": following[0] if following else None,
        "trail": trail_of(game, mark.line.seat) if mark.line.seat else [],
    }
    return render(request, "reports/pupil.html", context)
