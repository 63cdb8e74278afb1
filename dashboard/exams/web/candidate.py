"""One student's exam, for their teacher: what can be done about it, and their paper."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.economy.deciding.played import played_summary
from arena.models import Game, Turn
from common.web.refusals import refusal_as_message
from dashboard.exams import incidents
from dashboard.exams.models import Exam, Ruling, Sitting
from dashboard.exams.register import Candidate, candidates
from dashboard.exams.web.correction import METHOD, correction_of
from dashboard.exams.web.forms import TimeForm
from dashboard.exams.web.teacher import exam_view
from licensing.web.access import account_of

RULINGS = {"admit": Ruling.Kind.ADMITTED, "excuse": Ruling.Kind.EXCUSED, "unrule": None}


@exam_view
def candidate(request: HttpRequest, game: Game, exam: Exam, seat_id: int) -> HttpResponse:
    if not (found := candidates(exam, game.seats.filter(pk=seat_id))):
        raise Http404
    student, sitting = found[0], found[0].sitting
    form = TimeForm(request.POST if request.POST.get("action") == "add_time" else None)
    if request.method == "POST" and not form.errors:
        with refusal_as_message(request):
            _act(request, student, form)
        return redirect("exam:candidate", game.slug, seat_id)
    context = {
        "game": game,
        "exam": exam,
        "student": student,
        "sitting": sitting,
        "form": form,
        "method": METHOD,
        "correction": correction_of(sitting) if sitting and sitting.ended_at else None,
        "decisions": _decisions(sitting) if sitting else [],
    }
    return render(request, "exams/candidate.html", context)


def _act(request: HttpRequest, student: Candidate, form: TimeForm) -> None:
    seat, sitting, author = student.seat, student.sitting, account_of(request).name
    action = request.POST.get("action", "")
    if form.is_valid():
        incidents.add_time(seat, form.cleaned_data["minutes"], author)
    elif action in RULINGS:
        incidents.rule(seat, RULINGS[action])
    elif sitting and request.POST.get("paper") == sitting.game.slug:  # Not a later paper.
        if action == "collect":
            incidents.collect_paper(seat, author)
        elif action == "erase":
            incidents.erase_paper(seat, sitting.pk, author)


def _decisions(sitting: Sitting) -> list[tuple[Turn, list[tuple[str, str]]]]:
    game = sitting.game
    rules = game.economy_rules
    assert rules
    turns = Turn.objects.filter(team__in=game.teams.human(), number__lt=game.open_round)
    return [(turn, played_summary(rules, turn)) for turn in turns]
