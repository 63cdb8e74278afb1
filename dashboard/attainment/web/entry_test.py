from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from arena.web.visits import Visit, render_tab, team_view
from common.web.refusals import refusal_as_message
from dashboard.attainment import entry_test
from pedagogy.grades.scoring import Answer
from pedagogy.web.answer_form import fingerprint, form_for


@team_view
def take(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, __, seat = visit
    is_open = entry_test.is_open(game)
    context: dict[str, Any] = {"is_open": is_open, "form": None}
    if seat and is_open and (left := entry_test.still_to_answer(game, seat)):
        version = entry_test.version_for(game, seat, left[0])
        is_sent = request.POST.get("version") == fingerprint(version)
        form = form_for(version, request.POST if is_sent else None)
        if is_sent and ("pass" in request.POST or form.is_valid()):
            answer = Answer((), None, None) if "pass" in request.POST else form.answer
            with refusal_as_message(request):
                entry_test.record_answer(seat, left[0], version, answer)
            return redirect("entry_test:take", game.slug)
        context |= {
            "form": form,
            "question": version.posed.question,
            "version": fingerprint(version),
            "left": len(left),
        }
    if request.method == "POST" and not (context["form"] and context["form"].is_bound):
        messages.error(request, _("Cette question n’attend plus de réponse."))
    return render_tab(request, visit, "attainment/entry_test.html", "play:activities", context)
