"""The screen from which a teacher runs a game."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from arena.games.identity.code_requests import open_requests
from arena.games.rounds.closing import close_round
from arena.games.rounds.deadlines import PRACTICE_MINUTES, set_deadline
from arena.games.rounds.event_cards import deck_of
from arena.games.rounds.undoing import can_reopen, end_practice, reopen_round
from arena.games.seats.claims import register_of
from arena.games.seats.lineups import expected_by_team
from arena.games.teaching import set_shared_options
from arena.models import Game, Seat
from arena.web.joining.addresses import join_address, qr_image
from arena.web.joining.wrong_codes import shuts_out_pupils
from arena.web.repeats.sent_twice import repeatable
from arena.web.teachers import game_view
from arena.web.visits import OBSERVED_TEAM
from common.web.forms import set_choices
from common.web.refusals import action, refusal_as_message, refusal_in_form
from dashboard.teacher.team_progress import has_marked_situation, watch_teams
from dashboard.teacher.web.classroom.entrance import waiting_room
from dashboard.teacher.web.lesson.polling import pulse_address
from licensing.web.access import account_of

COUNTDOWNS = (2, 5, 10, 15, 20, 30)


class CountdownForm(forms.Form):
    minutes = forms.TypedChoiceField(choices=[(n, n) for n in (0, *COUNTDOWNS)], coerce=int)


class ReopenForm(forms.Form):
    teams = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Équipes qui reprennent leur décision"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=gettext_lazy("Les autres rejoueront la même décision, sans pouvoir la modifier."),
    )


@game_view
def live(request: HttpRequest, game: Game) -> HttpResponse:
    register = register_of(game)
    seats = [line.seat for line in register if line.seat]
    playing = [seat for seat in seats if seat.status == Seat.Status.ACTIVE]
    rows = watch_teams(game, playing, expected_by_team(game, register))
    members = [member for row in rows for member in row.members]
    context = {
        "game": game,
        "rows": rows,
        "pupils": len(playing),
        "present": sum(member.is_in for member in members),
        "answered": sum(member.has_answered for member in members),
        "unanswered": sum(member.is_in and member.risks_zero for member in members),
        "is_marked": has_marked_situation(game),
        "submitted": sum(bool(row.turn.submitted_at) for row in rows),
        "to_help": sum(
            bool(row.members and row.cash) or any(m.stuck_after for m in row.members)
            for row in rows
        ),
        "empty_teams": [row.team for row in rows if not row.members and not row.expected],
        "absent_teams": [row for row in rows if not row.members and row.expected],
        "waiting": waiting_room(seats, {row.team.pk for row in rows if row.turn.submitted_at}),
        "is_shutting_out": shuts_out_pupils(request, game),
        "code_requests": list(open_requests().filter(seat__game=game).select_related("seat")),
        "claims": [seat for seat in playing if seat.entry_id and not seat.is_confirmed],
        "expected": [line.name for line in register if not line.seat],
        "is_open": not game.is_finished and not game.awaits_real_start,
        "is_played_live": bool(game.manifest.live_position),
        "can_reopen": can_reopen(game) and game.closed_rounds > 0,
        "has_deck": bool(deck_of(game)),
        "countdowns": COUNTDOWNS,
        "practice_minutes": PRACTICE_MINUTES,
        "address": join_address(request),
        "qr": qr_image(join_address(request, game.join_code)),
        "pulse": pulse_address(game, sum(row.turn.draft_version for row in rows)),
    }
    return render(request, "teacher/lesson/live.html", context)


@repeatable
@require_POST
@game_view
def close(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    # The practice round is round 1 too: its button, left on another screen, must not close that.
    if game.in_practice or "practice" not in request.POST:
        close_round(game.pk, number)
    if game.is_competitive and Game.objects.filter(pk=game.pk, held_until__isnull=False).exists():
        return _while_held(request, game)
    if "projector" in request.POST:  # The teacher's own results would spoil the reveal.
        return redirect(reverse("teacher:projector", args=[game.slug], query={"tour": number}))
    return redirect("teacher:results", game.slug)


def _while_held(request: HttpRequest, game: Game) -> HttpResponse:
    if "projector" in request.POST:  # The class is not told why.
        return redirect("teacher:projector", game.slug)
    messages.info(
        request,
        _(
            "Le tour est terminé pour les équipes. Ses résultats attendent la fin d’un temps "
            "majoré\u00a0: si l’élève finit plus tôt, clôturez de nouveau."
        ),
    )
    return redirect("teacher:game", game.slug)


@require_POST
@game_view
def start(request: HttpRequest, game: Game) -> HttpResponse:
    end_practice(game.pk, account_of(request).name)
    screen = "teacher:projector" if "projector" in request.POST else "teacher:game"
    return redirect(screen, game.slug)


@game_view
def reopen(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    if game.seminar:
        return redirect("seminars:reopen", game.seminar.slug, number)
    if not can_reopen(game) or not 0 < number == game.closed_rounds:
        return redirect("teacher:game", game.slug)
    teams = list(game.teams.human().values_list("number", "name"))
    form = ReopenForm(
        request.POST if request.method == "POST" else None, initial={"teams": list(dict(teams))}
    )
    set_choices(form, "teams", teams)
    if form.is_valid():
        with refusal_in_form(form):
            reopen_round(game.pk, number, form.cleaned_data["teams"], account_of(request).name)
            return redirect("teacher:game", game.slug)
    return render(
        request, "teacher/lesson/reopen.html", {"game": game, "number": number, "form": form}
    )


@require_POST
@game_view
def countdown(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    form = CountdownForm(request.POST)
    if form.is_valid():
        delay = timedelta(minutes=form.cleaned_data["minutes"])
        with refusal_as_message(request):
            set_deadline(game.pk, number, timezone.now() + delay if delay else None)
    else:
        messages.error(request, _("Choisissez une des durées proposées."))
    return redirect(
        "teacher:projector" if "projector" in request.POST else "teacher:game", game.slug
    )


@action(game_view, back="teacher:game")
def lock(request: HttpRequest, game: Game) -> None:
    set_shared_options(game.pk, is_locked="lock" in request.POST)


@require_POST
@game_view
def observe(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    team = get_object_or_404(game.teams, number=number)
    request.session[OBSERVED_TEAM] = (game.slug, team.number)
    return redirect("play:home", game.slug)
