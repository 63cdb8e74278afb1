"""A pupil's optional account: it keeps their profile, and gives it back on any browser."""

from typing import Any

from allauth.account.views import LoginView, SignupView
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from arena.games.codes import spaced
from arena.games.teaching import taught_games
from arena.models import Learner, Seat
from arena.web import identity
from arena.web.fields import personal_code_field
from arena.web.refusals import refusal_in_form
from arena.web.visits import ask_who
from dashboard.profile.attaching import attach_profile, is_own_code, learner_of
from licensing.models import User
from licensing.roles import account_of


class PupilSignup(SignupView):  # type: ignore[misc]
    template_name = "profile/signup.html"
    success_url = reverse_lazy("profile_account")

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(*args, **kwargs)
        form.fields["name"].help_text = ""  # It speaks to teachers.
        return form


class PupilLogin(LoginView):  # type: ignore[misc]
    template_name = "profile/login.html"
    success_url = reverse_lazy("profile_account")


class AttachForm(forms.Form):
    code = personal_code_field("Celui que vous avez reçu en entrant dans une partie.")


def account(request: HttpRequest) -> HttpResponse:
    """Where signing in leads: attach the guest at this browser, or take one's profile back."""
    user, pupil, owned = account_of(request), identity.identity_of(request), learner_of(request)
    guest = pupil.learner() if pupil else None
    if not pupil or not guest or guest.user_id or "decline" in request.POST:
        if not owned:
            messages.info(request, "Aucun profil n’est rattaché à ce compte.")
            return redirect("profile")
        return _take_back(request, user, owned)
    if question := ask_who(request, pupil):
        return question
    handed = identity.handed_code(request)
    initial = {"code": spaced(handed)} if is_own_code(guest, handed) else None
    form = AttachForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_in_form(form, "code"):
            attach_profile(guest.pk, user, form.cleaned_data["code"])
            messages.success(request, "Votre profil est rattaché à votre compte.")
            return _take_back(request, user, owned or guest)
    return render(request, "profile/attach.html", {"form": form, "guest": guest, "owned": owned})


@require_POST
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    seats = Seat.objects.filter(learner__user=request.user.pk).select_related("game")
    response = redirect("play:home", slug)
    _sit(request, response, get_object_or_404(seats, game__slug=slug))
    return response


def _take_back(request: HttpRequest, user: User, learner: Learner) -> HttpResponse:
    response = redirect("profile")
    seat = learner.seats.select_related("game").order_by("-opens_profile", "-pk").first()
    if seat:
        _sit(request, response, seat)
    is_staff = user.institution_id or taught_games(user).exists()
    if seat and seat.opens_profile and not is_staff:
        # The pupil's cookie now opens it all, and knows how to behave on a shared computer. A
        # session left open behind it would hand the profile to whoever sits down next.
        logout(request)
    return response


def _sit(request: HttpRequest, response: HttpResponse, seat: Seat) -> None:
    before = identity.identity_of(request)
    is_same_person = before and before.own_seat().filter(learner=seat.learner_id).exists()
    identity.sign_in(
        response, seat, is_personal=bool(before and is_same_person and before.is_personal)
    )
