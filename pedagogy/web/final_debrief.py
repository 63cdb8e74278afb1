"""The whole game, told once it is over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.company_charts import money_chart
from arena.models import Game, Seat
from arena.web.visits import Visit, render_tab, team_view
from pedagogy.cards import concepts
from pedagogy.debrief.background import await_debriefs, read_debriefs
from pedagogy.debrief.game_story import game_story, game_summary
from pedagogy.grades.grading import mastery_of
from pedagogy.models import Grade, SituationSet
from pedagogy.situations.extra_time import overtime_round
from pedagogy.situations.options import situation_options
from pedagogy.situations.questions import title_of
from pedagogy.web.path import debrief_tab
from pedagogy.web.world import reveal_of


@team_view
def final_debrief(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, seat = visit
    if not game.is_finished:
        return redirect("debrief", game.slug)
    job = await_debriefs(game, team)
    debriefs = [] if job else read_debriefs(game, team)
    history = list(team.turns.filter(number__lt=game.open_round).values_list("facts", flat=True))
    context: dict[str, object] = {
        "job": job,
        "is_overtime": bool(seat and overtime_round(game, seat)),
        "summary": game_summary(history),
        "story": debriefs and game_story(list(zip(history, debriefs, strict=True))),
        "chart": money_chart(history),
        "reveal": reveal_of(game),
    }
    if seat:
        to_review = mastery_of(Seat.objects.filter(pk=seat.pk)).to_review
        context |= {
            "grades": _titled_grades(game, seat),
            "to_review": [concepts()[key] for key in to_review],
        }
    return render_tab(request, visit, "learning/final_debrief.html", debrief_tab(game), context)


def _titled_grades(game: Game, seat: Seat) -> list[tuple[str, Grade]]:
    """A situation that the pupil never opened has no attempt to take its title from."""
    situation_sets = SituationSet.objects.filter(team__in=seat.grades.values("team"))
    facts = {(each.team_id, each.round_number): each.facts for each in situation_sets}
    return [
        (
            grade.attempt.posed.question.title
            if grade.attempt
            else title_of(
                game.rules.situations[grade.key], facts[grade.team_id, grade.round_number]
            ),
            grade,
        )
        for grade in seat.grades.select_related("attempt").order_by("round_number", "pk")
        if grade.key not in situation_options(game).skipped_situations
    ]
