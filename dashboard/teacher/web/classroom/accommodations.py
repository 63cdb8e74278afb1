"""Privately giving one pupil extra time, free hints or a second try."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from arena.games.seats.accommodations import accommodate
from arena.models import Game, Seat
from arena.models.accommodations import ExtraTime
from arena.web.teachers import game_view
from common.web.refusals import refusal_as_message
from dashboard.exams.setting import has_exam


class AccommodationsForm(forms.Form):
    extra_time = forms.TypedChoiceField(
        label=gettext_lazy("Temps majoré"),
        choices=ExtraTime.choices,
        coerce=int,
        help_text=gettext_lazy(
            "L’élève finit ses situations après la clôture, sans retarder la classe."
        ),
    )
    has_free_hints = forms.BooleanField(
        label=gettext_lazy("Indices gratuits"),
        required=False,
        help_text=gettext_lazy("Ils ne retirent rien à son score, ni aux indices de son équipe."),
    )
    has_second_try = forms.BooleanField(
        label=gettext_lazy("Second essai"),
        required=False,
        help_text=gettext_lazy(
            "L’élève apprend quelles parties revoir, sans la correction. Son second essai "
            "remplace le premier."
        ),
    )

    def __init__(self, game: Game, seat: Seat, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={name: getattr(seat, name) for name in self.base_fields})
        time = self.fields["extra_time"]
        if game.is_competitive:
            del self.fields["has_free_hints"], self.fields["has_second_try"]
            time.help_text = _(
                "L’élève finit ses situations après la clôture. Tant que ce temps court, les "
                "résultats de tous attendent."
            )
        if game.manifest.live_position:
            timed_games = _("Ses jeux chronométrés s’allongent dans la même proportion.")
            time.help_text = f"{time.help_text} {timed_games}"
        if has_exam(game):
            exam = _("Son examen s’allonge dans la même proportion, même s’il a commencé.")
            time.help_text = f"{time.help_text} {exam}"


@require_POST
@game_view
def grant(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(game.seats, pk=seat_id)
    form = AccommodationsForm(game, seat, request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            accommodate(game.pk, seat.pk, **form.cleaned_data)
            messages.success(request, _("C’est enregistré."))
    else:
        messages.error(request, _("Choisissez une des durées proposées."))
    return redirect("teacher:pupil", game.slug, seat.pk)
