"""How a manager arrives, comes back on another device, and leaves."""

import secrets
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from arena.games import codes
from licensing.throttle import Throttle, client_address
from pedagogy.episodes import library
from pedagogy.episodes.managers import enrol_manager, erase_manager, manager_with
from pedagogy.episodes.models import Cohort, Manager
from pedagogy.episodes.web import access

_TOO_MANY = "Trop d’espaces viennent d’être ouverts."
ARRIVALS_OF_AN_ADDRESS = Throttle("manager", 1000, timedelta(hours=1), _TOO_MANY)
ARRIVALS_ALONE = Throttle("manager-alone", 5000, timedelta(days=1), _TOO_MANY)
TICKET_BYTES = 16
NOT_FOR_THE_ANIMATOR = (
    "Ce navigateur a ouvert le lien de l’animateur\u00a0: vous pouvez y jouer les épisodes, mais "
    "hors de la cohorte et de ses chiffres. Un manager ouvre l’invitation sur son propre appareil."
)


@login_not_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (cohort := Cohort.objects.filter(invitation=token).first()):
        return access.refuse_link(request)
    known = access.manager_of(request)
    if known and known.cohort_id == cohort.pk:
        return redirect("episodes:home")
    if access.animator_mark(cohort) in request.COOKIES:
        messages.info(request, NOT_FOR_THE_ANIMATOR)
        return redirect("episodes:home")
    return welcome(request, cohort, known)


def welcome(request: HttpRequest, cohort: Cohort | None, known: Manager | None) -> HttpResponse:
    ticket = request.POST.get("ticket", "")
    if len(ticket) == 2 * TICKET_BYTES:
        return access.signed_in(_enrol(cohort, ticket, client_address(request)))
    context = {
        "cohort": cohort,
        "episodes": library.episodes().values(),
        "ticket": secrets.token_hex(TICKET_BYTES),
        "other_code": request.COOKIES[access.COOKIE] if known else "",
    }
    return render(request, "episodes/welcome.html", context)


@transaction.atomic
def _enrol(cohort: Cohort | None, ticket: str, address: str) -> str:
    """The code follows from the form's ticket, so that a double tap makes one person, not two."""
    digest = salted_hmac("manager-code", f"{cohort and cohort.pk}/{ticket}", algorithm="sha256")
    code = codes.code_from(digest.digest(), codes.RECOVERY_CODE_LENGTH)
    limits = [(ARRIVALS_OF_AN_ADDRESS, address), *([] if cohort else [(ARRIVALS_ALONE, "")])]
    for throttle, subject in limits:
        throttle.check(subject)
        throttle.count(subject)
    return enrol_manager(cohort, code).code


def by_manager_code(request: HttpRequest, code: str) -> HttpResponse | None:
    if not (manager := manager_with(code)):
        return None
    if request.method == "POST":
        return access.signed_in(code)
    # A mere link must not be able to swap the space that this browser has open.
    return render(request, "episodes/return.html", {"manager": manager, "code": code})


@require_POST
@login_not_required
def leave(request: HttpRequest) -> HttpResponse:
    return access.signed_out()


@access.manager_view
def erase(request: HttpRequest, manager: Manager) -> HttpResponse:
    if request.method != "POST":
        return render(request, "episodes/erase.html", {"manager": manager})
    erase_manager(manager)
    messages.success(request, "Votre espace, vos parties et votre profil sont effacés.")
    return access.signed_out()
