"""The two codes that a championship adds to /join: its own, and a team's."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from arena.web.joining.newcomer_form import ArrivalForm
from arena.web.sign_in.browser_limits import counted_for_browser, creations
from common.web.forms import NameField
from common.web.refusals import refusal_in_form
from competition.championship.models import (
    SCHOOL_LENGTH,
    TEAM_NAME_LENGTH,
    Championship,
    Entry,
    Member,
)
from competition.championship.registration import TOO_LATE, join_team, register_team
from competition.championship.web.access import playable

TEMPLATE = "championship/register.html"
NEWCOMERS = creations(12)  # Two full teams, or the captains of a class.


class TeamForm(ArrivalForm):
    field_order = ["team", "school"]

    team = NameField(
        label=_("Nom de l’équipe"),
        max_length=TEAM_NAME_LENGTH,
        help_text=_("Il sera public\u00a0: n’y mettez le nom de personne."),
    )
    school = NameField(
        label=_("Établissement (facultatif)"), max_length=SCHOOL_LENGTH, required=False
    )


def championships_opened_by(code: str) -> QuerySet[Championship]:
    teams = Entry.objects.filter(code=code).values("championship")
    members = Member.objects.filter(recovery_digest=Member.digest_of(code))
    return Championship.objects.filter(
        Q(code=code) | Q(pk__in=teams) | Q(pk__in=members.values("entry__championship"))
    )


def by_championship_code(request: HttpRequest, code: str) -> HttpResponse | None:
    if not (championship := playable().filter(code=code).first()):
        return None
    form = TeamForm(request, request.POST if "token" in request.POST else None)
    if form.is_valid():
        with refusal_in_form(form), counted_for_browser(request, championship.slug, NEWCOMERS):
            typed, recovery_code = form.cleaned_data, form.recovery_code(championship.slug)
            member = register_team(
                championship.pk,
                typed["team"],
                typed["name"],
                recovery_code,
                school=typed["school"],
                learner=form.learner,
            )
            return form.sign_in(member, recovery_code, member.get_absolute_url())
    context = {"form": form, "championship": championship, "code": code, "too_late": TOO_LATE}
    return render(request, TEMPLATE, context)


def by_team_code(request: HttpRequest, code: str) -> HttpResponse | None:
    if not (entry := Entry.objects.filter(code=code, championship__in=playable()).first()):
        return None
    form = ArrivalForm(request, request.POST if "token" in request.POST else None)
    if form.is_valid():
        with (
            refusal_in_form(form),
            counted_for_browser(request, entry.championship.slug, NEWCOMERS),
        ):
            recovery_code = form.recovery_code(entry.code)
            member = join_team(entry, form.cleaned_data["name"], recovery_code, form.learner)
            return form.sign_in(member, recovery_code, member.get_absolute_url())
    context = {"form": form, "championship": entry.championship, "code": code, "too_late": TOO_LATE}
    return render(request, TEMPLATE, context | {"entry": entry})
