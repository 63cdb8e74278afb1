"""The organiser previews, launches and runs a stage."""

from datetime import datetime, timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.models import Turn
from common.names import folded
from common.web.refusals import action, refusal_as_message, refusal_in_form
from competition.championship import bracket
from competition.championship.audit.export import audit_digest
from competition.championship.launching import check_qualifiers, launch_stage, next_layout
from competition.championship.models import Championship, Group
from competition.championship.progress import Progress
from competition.championship.rounds import close_stage_round, set_calendar
from competition.championship.rulings import release_standings
from competition.championship.web.access import organiser_view
from competition.championship.web.forms import CalendarForm, QualifiersForm
from competition.championship.web.public import ranking_for_outsiders


@organiser_view
def launch(request: HttpRequest, championship: Championship, stage: int) -> HttpResponse:
    progress = Progress(championship)
    if stage == len(progress.stages) + 1:  # Else it has been launched already.
        with refusal_as_message(request):
            return _preview(request, progress, stage, next_layout(progress))
    return _to_desk(championship)


def _preview(
    request: HttpRequest, progress: Progress, stage: int, layout: bracket.Layout
) -> HttpResponse:
    championship, is_sent = progress.championship, request.method == "POST"
    cut = QualifiersForm({"qualifiers": request.POST.get("qualifiers", championship.qualifiers)})
    rounds = range(1, championship.round_count + 1)
    dates = CalendarForm(rounds, _planned(championship), request.POST if is_sent else None)
    if cut.is_valid():
        with refusal_in_form(cut, "qualifiers"):
            check_qualifiers(layout, cut.cleaned_data["qualifiers"])
    qualifiers = cut.cleaned_data.get("qualifiers")
    if is_sent and qualifiers and dates.is_valid() and "preview" not in request.POST:
        with refusal_in_form(dates):
            launch_stage(championship.pk, stage, qualifiers, dates.deadlines)
            return _to_desk(championship)
    road = bracket.road(layout, qualifiers) if qualifiers else [layout]
    context = {
        "championship": championship,
        "layout": layout,
        "road": [
            (bracket.stage_name(number, is_final=each.is_final), each)
            for number, each in enumerate(road, stage)
        ],
        "field": sorted((entry.name for entry in progress.next_field), key=folded),
        "cut": cut,
        "dates": dates,
    }
    return render(request, "championship/launch.html", context)


def _planned(championship: Championship) -> dict[int, datetime]:
    if not championship.round_minutes:
        return {}
    # Local time, so that a daily round keeps its hour when the clocks change.
    start, pace = timezone.localtime(), timedelta(minutes=championship.round_minutes)
    return {number: start + number * pace for number in range(1, championship.round_count + 1)}


@organiser_view
def calendar(request: HttpRequest, championship: Championship, stage: int) -> HttpResponse:
    state = Progress(championship).current
    if not state or state.stage.number != stage or state.is_played:
        return _to_desk(championship)
    rounds = range(state.open_round, championship.round_count + 1)
    dates = CalendarForm(rounds, state.stage.deadlines, request.POST or None)
    if dates.is_valid():
        with refusal_in_form(dates):
            set_calendar(championship.pk, stage, dates.deadlines)
            messages.success(request, _("Le calendrier est enregistré."))
            return _to_desk(championship)
    context = {"championship": championship, "stage": state.stage, "dates": dates}
    return render(request, "championship/calendar.html", context)


@action(organiser_view, back="championship:desk")
def close(request: HttpRequest, championship: Championship, stage: int, number: int) -> None:
    close_stage_round(championship.pk, stage, number)
    if championship.games().filter(held_until__isnull=False).exists():
        messages.info(
            request,
            _(
                "Le tour est terminé pour les équipes. Ses résultats attendent la fin d’un temps "
                "majoré\u00a0: si l’élève finit plus tôt, clôturez de nouveau."
            ),
        )


@require_POST
@organiser_view
def release(
    request: HttpRequest, championship: Championship, stage: int, number: int
) -> HttpResponse:
    get_object_or_404(championship.stages, number=stage)
    with refusal_as_message(request):
        release_standings(championship.pk, stage, number)
    championship.refresh_from_db()
    if championship.finished_at:
        audit_digest(championship)  # Written now, so that no visitor waits for it.
    return _to_desk(championship)


@organiser_view
def group(
    request: HttpRequest, championship: Championship, stage: int, number: int
) -> HttpResponse:
    groups = Group.objects.filter(stage__championship=championship).select_related("stage", "game")
    found = get_object_or_404(groups, stage__number=stage, number=number)
    game = found.game
    turns = Turn.objects.filter(team__in=game.teams.human(), number__lte=game.round_count)
    context = {
        "championship": championship,
        "group": found,
        "game": game,
        "ranking": ranking_for_outsiders(found, game.closed_rounds) if game.closed_rounds else None,
        "rounds": range(1, min(game.open_round, game.round_count) + 1),
        "turns": turns.select_related("team")
        .only("team__name", "source", "submitted_at", "author")
        .order_by("team__number", "number"),
    }
    return render(request, "championship/desk_group.html", context)


def _to_desk(championship: Championship) -> HttpResponse:
    return redirect("championship:desk", championship.slug)
