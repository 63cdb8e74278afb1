"""The page on which a team names its company, and picks its emblem and its colour."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from arena.games.seats import branding
from arena.games.seats.branding import Brand, OvertakenError
from arena.models.games import TEAM_NAME_LENGTH
from arena.web.visits import Visit, render_tab, team_view
from common.emblems import EMBLEMS
from common.palette import COLOURS
from common.refusals import RefusedError
from common.web.forms import NameField

COLOUR_NAMES = {
    "indigo": _("Indigo"),
    "orange": _("Orange"),
    "teal": _("Turquoise"),
    "pink": _("Rose"),
    "blue": _("Bleu"),
    "lime": _("Anis"),
    "violet": _("Violet"),
    "red": _("Rouge"),
    "cyan": _("Azur"),
    "amber": _("Ambre"),
    "green": _("Vert"),
    "slate": _("Ardoise"),
}


class BrandForm(forms.Form):
    name = NameField(
        label=_("Son nom"),
        max_length=TEAM_NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    emblem = forms.ChoiceField(choices=[(key, each.label) for key, each in EMBLEMS.items()])
    colour = forms.ChoiceField(choices=[(key, COLOUR_NAMES[key]) for key in COLOURS])


@team_view
def brand(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team = visit.game, visit.team
    if not visit.seat or not branding.may_choose_brand(game):
        return redirect("play:home", game.slug)
    current = branding.brand_of(team)
    shown = Brand(*(request.POST.get(f"shown_{k}", str(v)) for k, v in current._asdict().items()))
    form = BrandForm(request.POST or None, initial=current._asdict())
    form.fields["name"].disabled = game.has_fixed_teams
    overtaken = None
    if form.is_valid():
        wanted = Brand(**form.cleaned_data)
        try:
            branding.choose_brand(visit.seat, shown, wanted)
            return redirect("play:company", game.slug)
        except OvertakenError as refusal:
            form.add_error(None, str(refusal))
            team.refresh_from_db()
            overtaken = branding.brand_of(team)
            # Sending the form again overrules what is now shown, but only where the pupil chose.
            trios = zip(shown, overtaken, wanted, strict=True)
            shown = Brand(*(was if new == was else now for was, now, new in trios))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    others = list(game.teams.exclude(pk=team.pk))
    context = {
        "form": form,
        "shown": shown,
        "overtaken": overtaken,
        "taken": {
            mark: branding.taken_marks(game, others, mark) - {getattr(team, mark)}
            for mark in branding.MARKS
        },
    }
    return render_tab(request, visit, "company/brand.html", "play:company", context)
