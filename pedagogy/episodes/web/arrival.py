"""How a manager arrives, and erases their space."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.web.fields import personal_device_field
from arena.web.joining.newcomer_form import TokenForm
from arena.web.sign_in.browser_limits import counted_for_browser, creations
from arena.web.sign_in.entering import enter
from common.throttle import Throttle, client_address
from pedagogy.episodes import library
from pedagogy.episodes.managers import enrol_manager, erase_manager
from pedagogy.episodes.models import Cohort, Manager
from pedagogy.episodes.web import access

_TOO_MANY = gettext_lazy("Trop d’espaces viennent d’être ouverts.")
ARRIVALS_OF_A_BROWSER = creations(3)  # Fewer than a cohort's smallest group.
ARRIVALS_OF_AN_ADDRESS = Throttle("manager", 1000, timedelta(hours=1), _TOO_MANY)
ARRIVALS_ALONE = Throttle("manager-alone", 5000, timedelta(days=1), _TOO_MANY)
NOT_FOR_THE_ANIMATOR = gettext_lazy(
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
    return access.from_stored_code(request) or welcome(request, cohort)


class WelcomeForm(TokenForm):
    personal = personal_device_field()


def welcome(request: HttpRequest, cohort: Cohort | None = None) -> HttpResponse:
    form = WelcomeForm(request.POST or None)
    if form.is_valid():
        place = f"episodes:{cohort and cohort.pk}"
        code = form.recovery_code(place)
        with counted_for_browser(request, place, ARRIVALS_OF_A_BROWSER):
            manager = _enrol(cohort, code, client_address(request))
        return enter(request, manager, is_personal=form.cleaned_data["personal"], new_code=code)
    context = {
        "cohort": cohort,
        "episodes": library.episodes().values(),
        "form": form,
        "has_other_space": bool(access.manager_of(request)),
    }
    return render(request, "episodes/welcome.html", context)


@transaction.atomic
def _enrol(cohort: Cohort | None, code: str, address: str) -> Manager:
    ARRIVALS_OF_AN_ADDRESS.spend(address)
    if not cohort:
        ARRIVALS_ALONE.spend("")
    return enrol_manager(cohort, code).manager


@access.manager_view
def erase(request: HttpRequest, manager: Manager) -> HttpResponse:
    if request.method != "POST":
        return render(request, "episodes/erase.html", {"manager": manager})
    erase_manager(manager)
    messages.success(request, _("Votre espace, vos parties et votre profil sont effacés."))
    return redirect("episodes:home")
