"""One pupil at a time: admitting, naming, moving, removing, and giving a new code."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games.identity import code_requests
from arena.games.identity.credentials import first_pin, reissue_code
from arena.games.opening import MAX_TEAMS
from arena.games.seats import claims
from arena.games.seats.class_lists import correct_claimed_name
from arena.games.seats.seating import place_pupil, remove_pupil, rename_pupil
from arena.models import CodeRequest, Game, Seat
from arena.models.people import NAME_LENGTH
from arena.web.teachers import game_view
from common.web.forms import NameField
from common.web.refusals import action, refusal_as_message
from dashboard.teacher.web.classroom.accommodations import AccommodationsForm
from licensing.web.access import account_of


class PlaceForm(forms.Form):
    team = forms.IntegerField(min_value=1, max_value=MAX_TEAMS, required=False)


class NameForm(forms.Form):
    name = NameField(max_length=NAME_LENGTH, required=False)
    entry = forms.IntegerField(required=False)


@game_view
def pupil(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(game.seats.select_related("entry"), pk=seat_id)
    code = reissue_code(game.pk, seat.pk) if request.method == "POST" else ""
    context = {
        "game": game,
        "seat": seat,
        "teams": game.teams.human(),
        "free_lines": claims.free_lines(game),
        "accommodations": AccommodationsForm(game, seat),
        "code": code,
        "pin": first_pin(code),
        "is_owner": game.teacher_id == account_of(request).pk,
    }
    return render(request, "teacher/classroom/pupil.html", context)


@action(game_view, back="teacher:game")
def place(request: HttpRequest, game: Game, seat_id: int) -> None:
    seat, form = get_object_or_404(game.seats, pk=seat_id), PlaceForm(request.POST)
    if form.is_valid():
        with transaction.atomic():
            place_pupil(game.pk, seat.pk, form.cleaned_data["team"])
            if seat.status == Seat.Status.WAITING:  # Letting them in says that it is them.
                claims.confirm_claims(game.pk, [seat.pk])


@action(game_view, back="teacher:game")
def remove(request: HttpRequest, game: Game, seat_id: int) -> None:
    seat = get_object_or_404(game.seats, pk=seat_id)
    if seat.status == Seat.Status.WAITING and seat.entry_id:  # The name goes back to its owner.
        claims.undo_claim(game.pk, seat.pk)
    else:
        remove_pupil(game.pk, seat.pk)


@require_POST
@game_view
def rename(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    seat, form = get_object_or_404(game.seats, pk=seat_id), NameForm(request.POST)
    sent = form.cleaned_data if form.is_valid() else {}
    with refusal_as_message(request):
        if sent.get("entry"):
            claims.link_seat(game.pk, seat.pk, sent["entry"])
        elif sent.get("name") and seat.entry:
            correct_claimed_name(seat.entry, sent["name"])
            messages.success(
                request,
                _("«\u00a0%(entry)s\u00a0» est corrigé dans la liste aussi.")
                % {"entry": seat.entry},
            )
        elif sent.get("name"):
            rename_pupil(game.pk, seat.pk, sent["name"])
        else:
            messages.error(
                request,
                _("Saisissez un nom, de %(name_length)s caractères au plus.")
                % {"name_length": NAME_LENGTH},
            )
    return redirect("teacher:pupil", game.slug, seat.pk)


@action(game_view, back="teacher:game")
def confirm(request: HttpRequest, game: Game) -> None:
    claims.confirm_claims(game.pk, _named(request, "seats", game.seats.all()))


@action(game_view, back="teacher:game")
def answer_requests(request: HttpRequest, game: Game) -> None:
    asked = CodeRequest.objects.filter(seat__game=game)
    for pk in _named(request, "grant", asked):
        with refusal_as_message(request):
            code_requests.grant_request(game.pk, pk)
    if refused := _named(request, "refuse", asked):
        code_requests.refuse_requests(game.pk, refused)


@action(game_view, back="teacher:game")
def unclaim(request: HttpRequest, game: Game, seat_id: int) -> None:
    seat = get_object_or_404(game.seats, pk=seat_id)
    claims.undo_claim(game.pk, seat.pk)
    messages.success(request, _("Le nom %(seat)s est de nouveau libre.") % {"seat": seat})


def _named(request: HttpRequest, button: str, rows: QuerySet[Any]) -> list[int]:
    """The keys, among `rows`, that a button's value lists."""
    sent = {key for keys in request.POST.getlist(button) for key in keys.split()}
    return [pk for pk in rows.values_list("pk", flat=True) if str(pk) in sent]
