"""Preparing a seminar: opening it, its colleagues and its run sheet."""

from typing import Any

from django import forms
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.activities import offered_activities
from arena.games.offers import ScenarioOffer
from arena.games.opening import MAX_MARKETS, MIN_MARKETS, GameDesign, open_seminar
from arena.games.teaching import share_market
from arena.web.teachers import check_owner
from common.web.refusals import action, refusal_in_form
from dashboard.seminars.run_sheets import run_sheets, steps_of
from dashboard.seminars.splitting import split_list
from dashboard.seminars.web.access import Charge, render_page, seminar_view
from dashboard.teacher.web.setup.games import invitation_address
from dashboard.teacher.web.setup.options import GameForm, seminar_title_field
from licensing.web.access import account_of

OPENING_TIMES = range(8 * 60, 10 * 60 + 1, 15)
USUAL_OPENING = 9 * 60


class SeminarForm(GameForm):
    title = seminar_title_field()
    markets = forms.TypedChoiceField(
        label=gettext_lazy("Marchés"),
        choices=[(count, count) for count in range(MIN_MARKETS, MAX_MARKETS + 1)],
        coerce=int,
        initial=4,
        help_text=gettext_lazy("Un marché par salle, ou pour 25 à 35 élèves."),
    )
    split = forms.ChoiceField(
        label=gettext_lazy("Répartir la liste"),
        choices=[
            ("random", gettext_lazy("Au hasard, dès maintenant")),
            ("in_order", gettext_lazy("Dans l’ordre de la liste")),
            ("", gettext_lazy("À mesure que les élèves arrivent")),
        ],
        initial="random",
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["teams"].label = _("Équipes par marché")
        self.fields["rounds"].help_text = _(
            "Le déroulé prévoit 4 tours en un jour, 6 en deux, 8 en trois."
        )

    def choose_among(self, offers: dict[str, ScenarioOffer]) -> None:
        by_round = {key: each for key, each in offers.items() if not each.manifest.live_position}
        super().choose_among(by_round or offers)


def new_seminar(request: HttpRequest) -> HttpResponse:
    teacher = account_of(request)
    initial = {"school_class": request.GET.get("classe")}
    form = SeminarForm(request.POST or None, teacher=teacher, initial=initial)
    if form.is_valid():
        design = dict(form.cleaned_data)
        markets, split = design.pop("markets"), design.pop("split")
        with refusal_in_form(form), transaction.atomic():
            seminar = open_seminar(GameDesign(**design), teacher, markets)
            if split:
                split_list(seminar.first_market.pk, at_random=split == "random")
            return redirect("seminars:live", seminar.slug)
    return render(request, "teacher/seminars/new.html", {"form": form})


@seminar_view
def colleagues(request: HttpRequest, charge: Charge) -> HttpResponse:
    prefetch_related_objects(charge.markets, "co_teachers")
    known = {colleague for market in charge.markets for colleague in market.co_teachers.all()}
    return render_page(
        request,
        charge,
        "colleagues",
        is_owner=charge.game.teacher_id == account_of(request).pk,
        known=sorted(known, key=str),
        invitations={market: invitation_address(request, market) for market in charge.markets},
    )


@action(seminar_view, back="seminars:colleagues")
def entrust(request: HttpRequest, charge: Charge, number: int, user_id: int) -> None:
    check_owner(request, charge.game)
    for market in charge.markets:
        if market.market_number == number:
            share_market(market.pk, user_id)


@seminar_view
def run_sheet(request: HttpRequest, charge: Charge) -> HttpResponse:
    game, sheets = charge.game, {str(len(each.days)): each for each in run_sheets().sheets}
    nearest = min(sheets.values(), key=lambda each: abs(each.rounds - game.round_count))
    sheet = sheets.get(request.GET.get("jours", ""), nearest)
    opens = {str(each): each for each in OPENING_TIMES}.get(request.GET.get("debut", ""))
    return render_page(
        request,
        charge,
        "run_sheet",
        sheets=sheets,
        sheet=sheet,
        opening_times=OPENING_TIMES,
        opens=opens or USUAL_OPENING,
        steps=list(steps_of(sheet, opens or USUAL_OPENING)),
        switched_off={each.key for each in offered_activities(game) if not each.is_on(game)},
    )
