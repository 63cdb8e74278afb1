"""A student's exam: its door in their class's game, then their paper in a game of their own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.models import Seat
from arena.web.repeats.sent_twice import repeatable
from arena.web.visits import Visit, render_tab, team_view
from common.languages import language
from common.web.htmx import htmx_of
from common.web.refusals import refusal_as_message
from dashboard.exams import sittings
from dashboard.exams.models import Sitting
from dashboard.exams.questions import exercises_of, reply_to
from dashboard.exams.register import candidates
from dashboard.exams.setting import exam_of, has_exam
from dashboard.exams.web.correction import METHOD, correction_of
from dashboard.exams.worlds import ROUNDS
from pedagogy.exercises.words.review import typed_digits
from pedagogy.exercises.words.titles import TITLES
from pedagogy.web.answer_form import ExerciseForm

LONGEST_ANSWER = 100  # Characters kept of a text that is too long to be a number anyway.


@repeatable
@team_view
def home(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, seat = visit.game, visit.seat
    if not has_exam(game):
        return redirect("play:home", game.slug)
    if not seat:
        return redirect("exam:teacher", game.slug)
    if request.method == "POST":
        with refusal_as_message(request):
            return redirect("play:company", sittings.start_sitting(game.pk, seat.pk).game.slug)
        return redirect("exam:home", game.slug)
    exam = exam_of(game)
    [student] = candidates(exam, Seat.objects.filter(pk=seat.pk))
    sitting = student.sitting
    if sitting and sitting.is_writing:
        return redirect("exam:paper", sitting.game.slug)
    is_corrected = sitting and sitting.ended_at and exam.is_released
    context = {
        "exam": exam,
        "state": student.state,
        "sitting": sitting,
        "method": METHOD,
        "may_start": not sitting and sittings.may_start(exam, seat),
        "correction": correction_of(sitting) if sitting and is_corrected else None,
    }
    return render_tab(request, visit, "exams/home.html", "play:activities", context)


@repeatable
@team_view
def paper(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not game.is_sealed:
        return redirect("exam:home", game.slug)
    sitting = game.sitting
    if request.method == "POST":
        sittings.end_sitting(game.pk, Sitting.Ending.HANDED_IN)
        return redirect("exam:home", sitting.seat.game.slug)
    questions = {
        number: (TITLES[each.key], len(reply_to(sitting, number)), len(each.picks + each.blanks))
        for number, each in exercises_of(sitting).items()
    }
    context = {
        "questions": questions,
        "numbers": range(1, ROUNDS + 1),
        "is_whole": game.is_finished and all(done == due for __, done, due in questions.values()),
        "exam": sitting.exam,
        "method": METHOD,
    }
    return render_tab(request, visit, "exams/paper.html", "exam:paper", context)


@repeatable
@team_view
def question(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    game = visit.game
    if not game.is_sealed:
        return redirect("exam:home", game.slug)
    if not (exercise := exercises_of(game.sitting).get(number)):
        raise Http404
    typed = _typed_before(game.sitting, number)
    if request.method == "POST":
        names = ExerciseForm(exercise=exercise).fields
        texts = {name: request.POST.get(name, "").replace("\0", "") for name in names}
        typed = {name: text[:LONGEST_ANSWER] for name, text in texts.items() if text.strip()}
    form = ExerciseForm(typed, exercise=exercise)
    form.full_clean()
    if request.method == "POST":
        sittings.save_reply(game.pk, number, typed, form.reply)
    context = {"number": number, "title": TITLES[exercise.key], "form": form, "is_saved": typed}
    if request.method == "POST" and htmx_of(request):
        return render(request, "exams/saved.html", context)
    if request.method == "POST" and form.is_valid():
        return redirect("exam:paper", game.slug)
    return render_tab(request, visit, "exams/question.html", "exam:paper", context)


def _typed_before(sitting: Sitting, number: int) -> dict[str, str]:
    """Another language would read 1,125 as another number."""
    if not (reply := sitting.replies.get(str(number))):
        return {}
    retyped = {name: typed_digits(figure) for name, figure in reply["figures"].items()}
    return dict(reply["typed"]) | ({} if reply["language"] == language() else retyped)
