"""The organiser's view of the teams and their members."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.models.accommodations import ExtraTime
from common.names import folded
from common.web.refusals import action, refusal_as_message, refusal_in_form
from competition.championship.models import Championship, Entry, Member
from competition.championship.progress import Progress
from competition.championship.registration import (
    give_extra_time,
    reissue_code,
    remove_member,
    remove_teams,
    rename_team,
)
from competition.championship.rulings import withdraw_team
from competition.championship.web.access import organiser_view
from competition.championship.web.certificates import certificates_response
from competition.championship.web.forms import RenameForm


class ExtraTimeForm(forms.Form):
    extra_time = forms.TypedChoiceField(choices=ExtraTime.choices, coerce=int)


@organiser_view
def listing(request: HttpRequest, championship: Championship) -> HttpResponse:
    entries = championship.entries.annotate(size=Count("members"))
    context = {
        "championship": championship,
        "entries": sorted(entries, key=lambda entry: folded(entry.name)),
        "contenders": {entry.pk for entry in Progress(championship).contenders},
    }
    return render(request, "championship/entries.html", context)


@organiser_view
def detail(request: HttpRequest, championship: Championship, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(championship.entries, pk=entry_id)
    form = RenameForm(request.POST or None, initial={"name": entry.name})
    if form.is_valid():
        with refusal_in_form(form, "name"):
            rename_team(entry, form.cleaned_data["name"])
            return redirect("championship:entry", championship.slug, entry.pk)
    return _page(request, entry, form)


@action(organiser_view, back="championship:entries")
def withdraw(request: HttpRequest, championship: Championship, entry_id: int) -> None:
    if entry := championship.entries.filter(pk=entry_id).first():  # Else this is a double click.
        withdraw_team(entry)
        messages.success(
            request,
            _("L’équipe «\u00a0%(entry)s\u00a0» est retirée du concours.") % {"entry": entry},
        )


@action(organiser_view, back="championship:entries")
def withdraw_many(request: HttpRequest, championship: Championship) -> None:
    sent = set(request.POST.getlist("entries"))
    ticked = [pk for pk in championship.entries.values_list("pk", flat=True) if str(pk) in sent]
    remove_teams(championship.pk, ticked)
    messages.success(request, _("Les équipes cochées sont retirées du concours."))


@organiser_view
def certificates(request: HttpRequest, championship: Championship, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(championship.entries, pk=entry_id)
    members = list(entry.members.all())
    back = reverse("championship:entries", args=[championship.slug])
    return certificates_response(request, Progress(championship), entry, members, back)


@require_POST
@organiser_view
def reissue(request: HttpRequest, championship: Championship, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member, entry__championship=championship, pk=member_id)
    code = reissue_code(member)
    form = RenameForm(initial={"name": member.entry.name})
    return _page(request, member.entry, form, renewed=member, code=code, pin=member.pin)


@require_POST
@organiser_view
def remove(request: HttpRequest, championship: Championship, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member, entry__championship=championship, pk=member_id)
    with refusal_as_message(request):
        remove_member(member)
    return redirect("championship:entry", championship.slug, member.entry_id)


@require_POST
@organiser_view
def extra_time(request: HttpRequest, championship: Championship, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member, entry__championship=championship, pk=member_id)
    form = ExtraTimeForm(request.POST)
    if form.is_valid():
        give_extra_time(member, form.cleaned_data["extra_time"])
        messages.success(request, _("C’est enregistré."))
    else:
        messages.error(request, _("Choisissez une des durées proposées."))
    return redirect("championship:entry", championship.slug, member.entry_id)


def _page(request: HttpRequest, entry: Entry, form: RenameForm, **more: Any) -> HttpResponse:
    championship = entry.championship
    context = {
        "championship": championship,
        "entry": entry,
        "form": form,
        "extra_times": ExtraTime.choices,
        "is_contender": entry in Progress(championship).contenders,
    }
    return render(request, "championship/entry.html", context | more)
