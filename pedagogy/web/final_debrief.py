"""The whole game, told once it is over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.models import Seat
from arena.web.charts import Chart, Series, round_labels
from arena.web.visits import Visit, render_tab, team_view
from pedagogy.cards import concepts
from pedagogy.debriefing import analyst_of, read_debriefs
from pedagogy.game_story import game_story, game_summary
from pedagogy.grading import mastery_of
from pedagogy.web.path import debrief_tab


@team_view
def final_debrief(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    if not game.is_finished:
        return redirect("debrief", game.slug)
    debriefs = read_debriefs(game, team)
    is_pending = debriefs is None and bool(analyst_of(game))
    if is_pending and request.headers.get("HX-Trigger") == "pending":
        return HttpResponse(status=204)
    history = list(team.turns.filter(number__lt=game.open_round).values_list("facts", flat=True))
    names = {"net_income": "Résultat net", "net_cash": "Trésorerie nette"}
    series = [Series(name, [facts[key] for facts in history]) for key, name in names.items()]
    context = {
        "is_pending": is_pending,
        "summary": game_summary(history),
        "story": debriefs and game_story(list(zip(history, debriefs, strict=True))),
        "chart": Chart(
            "Résultat et trésorerie", "bar", "euros", round_labels(len(history)), series
        ),
    }
    if seat:
        grades = seat.grades.select_related("attempt").order_by("round_number", "pk")
        to_review = mastery_of(Seat.objects.filter(pk=seat.pk)).to_review
        context |= {"grades": list(grades), "to_review": [concepts()[key] for key in to_review]}
    return render_tab(request, visit, "learning/final_debrief.html", debrief_tab(game), context)
