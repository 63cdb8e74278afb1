"""The class's mastery, and each pupil's, under the headings of their programme."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.models import Game
from arena.web.teachers import game_view
from dashboard.programmes.options import programme_of, set_programme
from dashboard.programmes.outcomes import Outcomes
from dashboard.programmes.web.forms import ProgrammeForm
from dashboard.reports.understanding import Understanding
from pedagogy.grades.mastery import REVIEW_BELOW


@game_view
def outcomes_page(request: HttpRequest, game: Game) -> HttpResponse:
    programme = programme_of(game)
    form = ProgrammeForm(request.POST or None, initial={"programme": programme and programme.key})
    if form.is_valid():
        set_programme(game.pk, form.cleaned_data["programme"])
        return redirect("programmes:outcomes", game.slug)
    context = {
        "game": game,
        "form": form,
        "by_heading": programme and Outcomes(programme, Understanding(game)),
        "threshold": REVIEW_BELOW,
    }
    return render(request, "programmes/outcomes.html", context)
