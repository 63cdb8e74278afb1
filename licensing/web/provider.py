"""Setting off for an institution's OpenID Connect provider, and coming back."""

import logging
from typing import Any

from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from requests import RequestException

from licensing.invitations import check_usable, invitation_with
from licensing.web.provider_adapter import institutions_with_provider, provider_of

log = logging.getLogger(__name__)


@login_not_required
def choose(request: HttpRequest) -> HttpResponse:
    context = {"institutions": institutions_with_provider()}
    return render(request, "socialaccount/choose.html", context)


@login_not_required
def set_off(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = _redirection(request, provider_id)
    except (RequestException, KeyError):  # It is down, or that address is not a provider's.
        log.warning("the provider of institution %s did not describe itself", provider_id)
        return render(request, "socialaccount/authentication_error.html", status=401)
    return response


def _redirection(request: HttpRequest, provider_id: str) -> Any:
    if "invitation" not in request.GET:
        return oidc.login(request, provider_id)
    invitation = check_usable(invitation_with(request.GET["invitation"]))
    if provider_id != str(invitation.institution_id) or not provider_of(invitation.institution):
        raise Http404
    provider = get_adapter().get_provider(request, provider_id)
    return provider.redirect(request, "login", data={"invitation": invitation.pk})
