"""The one screen from which all the markets are run. Its buttons are those of a market, whose
rules reach the others."""

from collections import Counter
from collections.abc import Sequence

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena.games.identity.code_requests import open_requests
from arena.games.rounds.deadlines import PRACTICE_MINUTES
from arena.games.rounds.event_cards import deck_of
from arena.games.rounds.undoing import can_reopen, reopen_markets
from arena.games.seats.seating import place_pupil
from arena.models import ClassEntry, Game, Seat
from arena.web.joining.addresses import join_address, qr_image
from arena.web.joining.wrong_codes import shuts_out_pupils
from common.web.refusals import action, refusal_in_form
from dashboard.seminars.splitting import teams_of
from dashboard.seminars.watching import needs_of, watch_markets
from dashboard.seminars.web.access import Charge, render_page, seminar_view
from dashboard.teacher.team_progress import has_marked_situation
from dashboard.teacher.web.classroom.entrance import waiting_room
from dashboard.teacher.web.lesson.live import COUNTDOWNS
from dashboard.teacher.web.lesson.polling import answer_pulse, state_query
from licensing.web.access import account_of

MOST_NEEDS_SHOWN = 10


def pulse_address(charge: Charge, drafts: int | None = None) -> str:
    query = state_query(charge.slug, sum(market.revision for market in charge.markets), drafts)
    return reverse("seminars:pulse", args=[charge.slug], query=query)


@login_not_required
@require_safe
def pulse(request: HttpRequest, slug: str) -> HttpResponse:
    return answer_pulse(request, slug, round__game__seminar__slug=slug)


@seminar_view
def live(request: HttpRequest, charge: Charge) -> HttpResponse:
    game, watches = charge.game, watch_markets(charge.markets)
    prefetch_related_objects(charge.markets, "co_teachers")
    is_open = not game.is_finished and not game.awaits_real_start
    needs = needs_of(watches) if is_open else []
    own_needs = [need for need in needs if need.market in charge.own]
    rows = [row for watch in watches for row in watch.rows]
    members = [member for row in rows for member in row.members]
    asked = list(open_requests().filter(seat__game__in=charge.own).select_related("seat"))
    listed = ClassEntry.objects.filter(school_class=game.school_class_id or 0, has_left=False)
    return render_page(
        request,
        charge,
        "live",
        watches=watches,
        needs=own_needs[:MOST_NEEDS_SHOWN],
        more_needs=len(own_needs[MOST_NEEDS_SHOWN:]),
        needs_by_market=Counter(need.market for need in needs),
        waiting=[
            (watch.market, each)
            for watch in watches
            if watch.market in charge.own
            for each in waiting_room([x.seat for x in watch.members] + watch.waiting, set())
        ],
        requests={x: [each for each in asked if each.seat.game_id == x.pk] for x in charge.own},
        missing=listed.exclude(seats__game__seminar=charge.seminar).count(),
        rows=rows,
        pupils=len(members),
        submitted=sum(watch.submitted for watch in watches),
        unanswered=sum(member.is_in and member.risks_zero for member in members),
        is_marked=has_marked_situation(game),
        is_shutting_out=shuts_out_pupils(request, game),
        is_open=is_open,
        is_played_live=False,
        can_reopen=can_reopen(game) and game.closed_rounds > 0,
        has_deck=bool(deck_of(game)),
        countdowns=COUNTDOWNS,
        practice_minutes=PRACTICE_MINUTES,
        address=join_address(request),
        qr=qr_image(join_address(request, game.join_code)),
        pulse=pulse_address(charge, sum(watch.drafts for watch in watches)),
    )


@action(seminar_view, back="seminars:live")
@transaction.atomic
def admit(request: HttpRequest, charge: Charge) -> None:
    """By id, so that “all” means those that the teacher had on screen."""
    shown = request.POST.get("seats", "").split()
    for seat in Seat.objects.filter(game__in=charge.own, status=Seat.Status.WAITING):
        if str(seat.pk) in shown:
            place_pupil(seat.game_id, seat.pk)


class ReopenForm(forms.Form):
    """For each market, the teams that take their decision back."""

    def __init__(self, request: HttpRequest, markets: Sequence[Game]) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        teams = teams_of(markets[0])
        for market in markets:
            choices = {team.number: team.name for team in teams if team.game_id == market.pk}
            self.fields[market.market_letter] = forms.TypedMultipleChoiceField(
                label=_("Marché %(letter)s") % {"letter": market.market_letter},
                choices=list(choices.items()),
                coerce=int,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )


@seminar_view
def reopen(request: HttpRequest, charge: Charge, number: int) -> HttpResponse:
    if not can_reopen(charge.game) or not 0 < number == charge.game.closed_rounds:
        return redirect("seminars:live", charge.slug)
    form = ReopenForm(request, charge.own)
    if form.is_valid():
        teams = {market.pk: form.cleaned_data[market.market_letter] for market in charge.own}
        with refusal_in_form(form):
            chosen = teams if any(teams.values()) else None
            reopen_markets(charge.game.pk, number, chosen, account_of(request).name)
            return redirect("seminars:live", charge.slug)
    return render_page(request, charge, "reopen", number=number, form=form)
