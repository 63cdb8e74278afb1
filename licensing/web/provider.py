"""Setting off for an institution's OpenID Connect provider, and coming back."""

import logging

from allauth.socialaccount.providers.openid_connect import views as oidc
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from requests import RequestException

from licensing.providers import institutions_with_provider

log = logging.getLogger(__name__)


@login_not_required
def choose(request: HttpRequest) -> HttpResponse:
    context = {"institutions": institutions_with_provider()}
    return render(request, "socialaccount/choose.html", context)


@login_not_required
def set_off(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = oidc.login(request, provider_id)
    except (RequestException, KeyError):  # It is down, or that address is not a provider's.
        log.warning("the provider of institution %s did not describe itself", provider_id)
        return render(request, "socialaccount/authentication_error.html", status=401)
    return response
