"""The three codes that a championship adds to /join: its own, a team's and a member's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.games.credentials import recovery_digest
from arena.web import identity
from arena.web.arrivals import ArrivalForm, stop_observing
from arena.web.fields import NameField
from arena.web.join import ReturnForm
from arena.web.refusals import refusal_in_form
from competition.championship.models import SCHOOL_LENGTH, TEAM_NAME_LENGTH, Entry, Member
from competition.championship.registration import TOO_LATE, join_team, register_team
from competition.championship.web.access import playable, sign_in

TEMPLATE = "championship/register.html"


class TeamForm(ArrivalForm):
    field_order = ["team", "school"]

    team = NameField(
        label="Nom de l’équipe",
        max_length=TEAM_NAME_LENGTH,
        help_text="Il sera public : n’y mettez le nom de personne.",
    )
    school = NameField(label="Établissement (facultatif)", max_length=SCHOOL_LENGTH, required=False)


def by_championship_code(request: HttpRequest, code: str) -> HttpResponse | None:
    if not (championship := playable().filter(code=code).first()):
        return None
    form = TeamForm(request, request.POST if "token" in request.POST else None)
    if form.is_valid():
        with refusal_in_form(form):
            typed, recovery_code = form.cleaned_data, form.recovery_code(championship.slug)
            member = register_team(
                championship.pk,
                typed["team"],
                typed["name"],
                recovery_code,
                school=typed["school"],
                learner=form.learner,
            )
            return _welcome(form, member, recovery_code)
    context = {"form": form, "championship": championship, "code": code, "too_late": TOO_LATE}
    return render(request, TEMPLATE, context)


def by_team_code(request: HttpRequest, code: str) -> HttpResponse | None:
    if not (entry := Entry.objects.filter(code=code, championship__in=playable()).first()):
        return None
    form = ArrivalForm(request, request.POST if "token" in request.POST else None)
    if form.is_valid():
        with refusal_in_form(form):
            recovery_code = form.recovery_code(entry.code)
            member = join_team(entry, form.cleaned_data["name"], recovery_code, form.learner)
            return _welcome(form, member, recovery_code)
    context = {"form": form, "championship": entry.championship, "code": code, "too_late": TOO_LATE}
    return render(request, TEMPLATE, context | {"entry": entry})


def by_member_code(request: HttpRequest, code: str) -> HttpResponse | None:
    members = Member.objects.filter(entry__championship__in=playable())
    if not (member := members.filter(recovery_digest=recovery_digest(code)).first()):
        return None
    form = ReturnForm(request.POST if "confirm" in request.POST else None)
    if not form.is_valid():
        context = {"form": form, "member": member, "code": code}
        return render(request, "championship/return.html", context)
    return _enter(request, member, code, is_personal=form.cleaned_data["personal"])


def _welcome(form: ArrivalForm, member: Member, code: str) -> HttpResponse:
    stays_personal = bool(form.learner and form.identity and form.identity.is_personal)
    is_personal = form.cleaned_data["personal"] or stays_personal
    return _enter(form.request, member, code, is_personal=is_personal)


def _enter(request: HttpRequest, member: Member, code: str, *, is_personal: bool) -> HttpResponse:
    stop_observing(request)
    response = redirect("championship:team", member.entry.championship.slug)
    sign_in(response, member, is_personal=is_personal)
    known = identity.identity_of(request)
    is_someone_else = known and not known.own_seat().filter(learner__memberships=member).exists()
    if is_someone_else and identity.COOKIE not in response.cookies:
        response.delete_cookie(identity.COOKIE, samesite="Lax")
    if member.recovery_digest == recovery_digest(code):  # Else the learner was already in.
        identity.hand_over_code(response, code)
    return response
