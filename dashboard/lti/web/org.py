"""/org: an institution's learning platforms."""

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from common.mail import site_address
from common.web.forms import NameField
from common.web.refusals import refusal_in_form
from dashboard.lti.models import Link, Platform
from dashboard.lti.platforms import new_registration_token, remove_platform, save_platform
from dashboard.lti.web.framing import tool_addresses
from licensing.models import Institution
from licensing.web.access import account_of, org_view


class PlatformForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Platform
        fields = [
            *("name", "issuer", "client_id", "deployment_id"),
            *("keys_url", "token_url", "login_url", "site", "audience"),
        ]
        field_classes = {"name": NameField}
        labels = {
            "name": gettext_lazy("Nom"),
            "issuer": gettext_lazy("Identifiant de la plateforme (issuer)"),
            "client_id": gettext_lazy("Identifiant de client"),
            "deployment_id": gettext_lazy("Identifiant de déploiement"),
            "keys_url": gettext_lazy("URL du jeu de clés publiques"),
            "token_url": gettext_lazy("URL du jeton d’accès"),
            "login_url": gettext_lazy("URL de la demande d’authentification"),
            "site": gettext_lazy("Adresse du site"),
            "audience": gettext_lazy("Audience des jetons"),
        }
        help_texts = {
            "site": gettext_lazy(
                "Si elle diffère de l’identifiant de la plateforme, comme pour Canvas."
            ),
            "audience": gettext_lazy("Laissez vide, sauf si la plateforme en indique une."),
        }
        error_messages = {
            NON_FIELD_ERRORS: {
                "unique_together": gettext_lazy("Ce déploiement est déjà enregistré.")
            }
        }


@org_view
def platforms(request: HttpRequest, institution: Institution) -> HttpResponse:
    context = {"platforms": institution.platforms.all(), "tool": tool_addresses(request)}
    return render(request, "lti/platforms.html", context)


@require_POST
@org_view
def invite(request: HttpRequest, institution: Institution) -> HttpResponse:
    token = new_registration_token(institution.pk, account_of(request))
    link = site_address(request) + reverse("lti:register", args=[token])
    context = {"link": link, "back": reverse("lti:platforms")}
    return render(request, "lti/registration_link.html", context)


@org_view
def platform(request: HttpRequest, institution: Institution, pk: int | None = None) -> HttpResponse:
    saved = get_object_or_404(institution.platforms, pk=pk) if pk else None
    if saved and "remove" in request.POST:
        remove_platform(saved, account_of(request))
        messages.success(request, _("La plateforme est retirée."))
        return redirect("lti:platforms")
    form = PlatformForm(request.POST or None, instance=saved or Platform(institution=institution))
    if form.is_valid():
        with refusal_in_form(form):
            save_platform(form.instance, account_of(request))
            messages.success(request, _("La plateforme est enregistrée."))
            return redirect("lti:platforms")
    context = {
        "form": form,
        "saved": saved,
        "tool": tool_addresses(request),
        "links": Link.objects.filter(course__platform=saved).count() if saved else 0,
    }
    return render(request, "lti/platform.html", context)
