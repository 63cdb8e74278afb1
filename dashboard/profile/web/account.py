"""A pupil's optional account: it keeps their profile, and gives it back on any browser."""

from typing import Any

from allauth.account.views import LoginView, SignupView
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from arena.models import Learner, Seat
from arena.web.fields import personal_code_field
from arena.web.sign_in import identity
from arena.web.sign_in.entering import enter
from arena.web.sign_in.login import is_remembered
from arena.web.sign_in.secret_forms import render_secret_form
from arena.web.visits import ask_who
from common.web.refusals import refusal_in_form
from dashboard.profile.web.attaching import attach_profile, is_staff, learner_of, note_pupil
from licensing.models import User
from licensing.web.access import account_of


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
    code = personal_code_field(gettext_lazy("Celui que vous avez reçu en entrant dans une partie."))


def account(request: HttpRequest) -> HttpResponse:
    """Where signing in leads: attach the guest at this browser, or take one's profile back."""
    note_pupil(request)
    user, pupil, owned = account_of(request), identity.identity_of(request), learner_of(request)
    guest = pupil.learner() if pupil else None
    if not pupil or not guest or guest.user_id or "decline" in request.POST:
        if not owned:
            messages.info(request, _("Aucun profil n’est rattaché à ce compte."))
            return redirect("profile")
        return _take_back(request, user, owned)
    if question := ask_who(request, pupil):
        return question
    form = AttachForm(request.POST or None)
    if form.is_valid():
        with refusal_in_form(form, "code"):
            attach_profile(guest.pk, user, form.cleaned_data["code"])
            messages.success(request, _("Votre profil est rattaché à votre compte."))
            return _take_back(request, user, owned or guest)
    context = {"form": form, "guest": guest, "owned": owned}
    return render_secret_form(request, "profile/attach.html", context)


@require_POST
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    seats = Seat.objects.filter(learner__user=request.user.pk).select_related("game")
    return _sit(request, get_object_or_404(seats, game__slug=slug))


def _take_back(request: HttpRequest, user: User, learner: Learner) -> HttpResponse:
    seat = learner.seats.select_related("game").order_by("-opens_profile", "-pk").first()
    if not seat:
        return redirect("profile")
    response = _sit(request, seat, reverse("profile"))
    if seat.opens_profile and not is_staff(user):
        logout(request)  # The pupil's cookie now opens it all.
    return response


def _sit(request: HttpRequest, seat: Seat, page: str = "") -> HttpResponse:
    before = identity.identity_of(request)
    is_theirs = before and before.own_seat().filter(learner=seat.learner_id).exists()
    is_personal = is_remembered(request) or bool(before and is_theirs and before.is_personal)
    return enter(
        request,
        seat,
        page,
        is_personal=is_personal,
        is_same_person=bool(is_theirs),
        keeps_account=True,
    )
