"""The addresses that a platform knows."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from common.names import one_line
from common.refusals import RefusedError
from dashboard.lti import launching, platforms
from dashboard.lti.keys import public_keys
from dashboard.lti.links import follow_link
from dashboard.lti.models import origin_of
from dashboard.lti.web import picker, tickets
from dashboard.lti.web.framing import framed_by, platform_view, tool_addresses

STATE_COOKIE = "__Secure-lti-"  # One for each launch, as several tabs may be opening.
# The platform's form brings it back from another site.
STATE_FLAGS: dict[str, Any] = {"path": "/lti", "secure": True, "httponly": True, "samesite": "None"}


@login_not_required
@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": public_keys()})


@platform_view
def login(request: HttpRequest) -> HttpResponse:
    sent = request.POST or request.GET
    names = ("iss", "client_id", "lti_deployment_id")
    platform = launching.platform_asking(*(one_line(sent.get(name, "")) for name in names))
    framed_by(request, platform.origins)
    hints = {name: sent[name] for name in ("login_hint", "lti_message_hint") if sent.get(name)}
    if sum(map(len, hints.values())) > launching.LONGEST_HINTS:
        raise RefusedError(launching.NOT_AUTHENTIC)
    state = launching.new_state(platform)
    launch_url = tool_addresses(request).launch
    response = redirect(launching.login_address(platform, state, launch_url, hints))
    response.set_cookie(STATE_COOKIE + state.nonce, "1", launching.STATE_SECONDS, **STATE_FLAGS)
    return response


@platform_view
def launch(request: HttpRequest) -> HttpResponse:
    state, platform = launching.read_state(request.POST.get("state", ""))
    framed_by(request, platform.origins)
    # Nobody may be handed another person's launch. In a window, the cookie shows that this browser
    # began it. In a frame, the answer opens nothing by itself, and only the platform can show it.
    is_framed = request.headers.get("Sec-Fetch-Dest") == "iframe"
    if not is_framed and STATE_COOKIE + state.nonce not in request.COOKIES:
        raise RefusedError(launching.OTHER_BROWSER)
    platform, claims = launching.check_launch(state, platform, request.POST.get("id_token", ""))
    framed_by(request, platform.origins)
    if claims.return_url:
        return picker.show(request, platform, claims)
    if not (claims.is_teacher or claims.is_student):
        raise RefusedError(_("Seuls les étudiants et les enseignants du cours peuvent entrer."))
    link = follow_link(platform, claims)
    ticket = tickets.new_ticket(platform, claims, link_id=link.pk)
    if not is_framed:
        return tickets.hand_over(ticket)
    context = {"title": link.title, "name": claims.full_name, "ticket": ticket}
    return render(request, "lti/door.html", context)


@require_POST
@platform_view
def open_window(request: HttpRequest) -> HttpResponse:
    tickets.check_is_from_our_page(request)
    tickets.read_ticket(ticket := request.POST.get("ticket", ""))
    return tickets.hand_over(ticket)


@platform_view
def register(request: HttpRequest, token: str) -> HttpResponse:
    """Dynamic registration, which the standard makes a GET."""
    if not (link := platforms.registration_link(token)):
        raise RefusedError(_("Ce lien d’inscription n’existe pas, ou a été remplacé."))
    configuration_url = request.GET.get("openid_configuration", "")
    if not (origin := origin_of(configuration_url)):
        raise RefusedError(
            _("Ce lien ne s’ouvre pas directement\u00a0: collez-le dans votre plateforme de cours.")
        )
    framed_by(request, [origin])
    secret = request.GET.get("registration_token", "")
    platforms.register(link, configuration_url, secret, tool_addresses(request))
    return render(request, "lti/registered.html", {"institution": link.institution})
