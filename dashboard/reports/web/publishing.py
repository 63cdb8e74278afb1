"""Publishing marks, and the page on which a pupil reads how theirs was made."""

from typing import Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.models import Game
from arena.web.teachers import game_view
from arena.web.visits import Visit, render_tab, team_view
from common.web.refusals import refusal_as_message
from dashboard.reports.mark_parts import Part
from dashboard.reports.marks import MarkBook
from dashboard.reports.models import PublishedMark
from dashboard.reports.publishing import corrections, publish_marks, withdraw_marks
from licensing.web.access import account_of


@game_view
@require_POST
def publish(request: HttpRequest, game: Game) -> HttpResponse:
    author = account_of(request).name
    with refusal_as_message(request):
        if "withdraw" in request.POST:
            withdraw_marks(game.pk, author)
            messages.success(request, _("Les notes ne sont plus publiées."))
        else:
            publish_marks(game.pk, author)
            messages.success(request, _("Les notes sont publiées."))
    return redirect("reports:marks", game.slug)


def publication_of(book: MarkBook) -> dict[str, Any]:
    published = PublishedMark.objects.filter(game__in=[each.game for each in book.books])
    last = published.aggregate(at=Max("published_at"))["at"]
    changed = [mark for each in book.books for mark in corrections(each)] if last else []
    return {"published_at": last, "corrections": changed}


@team_view
def own_mark(request: HttpRequest, visit: Visit) -> HttpResponse:
    # Never by line of the class list: anyone can claim a classmate's name.
    mark = visit.game.published_marks.filter(seat=visit.seat).first() if visit.seat else None
    parts = [
        (Part(each["key"], each["share"], each["is_collective"]), each["score"], each["rounds"])
        for each in (mark.workings["parts"] if mark else ())
    ]
    context = {"published": mark, "parts": parts}
    return render_tab(request, visit, "reports/own_mark.html", "reports:own_mark", context)
