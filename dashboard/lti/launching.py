"""The two halves of a launch: sending a browser to its platform, and checking what comes back."""

import secrets
import time
from typing import NamedTuple
from urllib.parse import urlencode

from django.core import signing
from django.core.cache import cache
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import ValidationError

from common.refusals import RefusedError
from dashboard.lti.claims import SKEW_SECONDS, Envelope, Launch
from dashboard.lti.models import Platform

STATE_SECONDS = 600
LONGEST_HINTS = 5000  # They go back in an address.
NOT_AUTHENTIC = gettext_lazy(
    "Cette connexion n’est pas signée par la plateforme attendue, ou elle est incomplète."
)
EXPIRED = gettext_lazy("Cette connexion a expiré.")
OTHER_BROWSER = gettext_lazy(
    "Cette connexion a commencé dans un autre navigateur, ou celui-ci refuse les cookies."
)
ALREADY_USED = gettext_lazy("Cette connexion a déjà servi.")


class State(NamedTuple):
    """Signed, and not stored: a stranger's request writes nothing."""

    platform_id: int
    nonce: str
    issued_at: float


def platform_asking(issuer: str, client_id: str, deployment_id: str) -> Platform:
    """Only the issuer is always given."""
    found = Platform.objects.filter(issuer=issuer)
    platforms = list(found.filter(client_id=client_id) if client_id else found)
    platforms = [each for each in platforms if each.deployment_id == deployment_id] or platforms
    if len({each.client_id for each in platforms}) != 1:
        raise RefusedError(
            _(
                "Cette plateforme n’est pas enregistrée. L’administrateur de votre établissement "
                "peut l’ajouter dans Business Arena."
            )
        )
    return platforms[0]


def new_state(platform: Platform) -> State:
    return State(platform.pk, secrets.token_hex(16), time.time())


def login_address(platform: Platform, state: State, launch_url: str, hints: dict[str, str]) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": signing.dumps(state, salt="lti-state"),
        "nonce": state.nonce,
    }
    return platform.login_url + "?&"["?" in platform.login_url] + urlencode(query | hints)


def read_state(text: str) -> tuple[State, Platform]:
    try:
        state = State(*signing.loads(text, salt="lti-state"))
        return state, Platform.objects.get(pk=state.platform_id)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise RefusedError(NOT_AUTHENTIC) from None


def check_launch(state: State, platform: Platform, token: str) -> tuple[Platform, Launch]:
    """Returns the deployment that it comes from. It succeeds once."""
    from dashboard.lti.wire.messages import signed_claims

    now = time.time()
    if now - state.issued_at > STATE_SECONDS:
        raise RefusedError(EXPIRED)
    try:
        claims = signed_claims(platform, token)
        envelope, launch = Envelope.model_validate(claims), Launch.model_validate(claims)
    except ValidationError:
        raise RefusedError(NOT_AUTHENTIC) from None
    client = platform.client_id
    is_for_us = envelope.aud in (client, [client]) and envelope.azp in (None, client)
    if not is_for_us or (envelope.iss, envelope.nonce) != (platform.issuer, state.nonce):
        raise RefusedError(NOT_AUTHENTIC)
    if not max(envelope.iat, envelope.nbf) - SKEW_SECONDS <= now <= envelope.exp + SKEW_SECONDS:
        raise RefusedError(
            _("Cette connexion a expiré, ou les horloges des deux serveurs diffèrent trop.")
        )
    if not spend(state.nonce, STATE_SECONDS):
        raise RefusedError(ALREADY_USED)
    return _deployment(platform, launch.deployment_id), launch


def spend(nonce: str, seconds: int) -> bool:
    """True the first time only, whichever process asks."""
    return cache.add(f"lti-nonce:{nonce}", True, seconds + SKEW_SECONDS)


def is_spent(nonce: str) -> bool:
    return f"lti-nonce:{nonce}" in cache


def _deployment(platform: Platform, deployment_id: str) -> Platform:
    sisters = Platform.objects.filter(
        issuer=platform.issuer, client_id=platform.client_id, keys_url=platform.keys_url
    )
    named = sisters.filter(deployment_id=deployment_id)
    if not named.exists():
        sisters.filter(deployment_id="").update(deployment_id=deployment_id)
    if found := named.select_related("institution").first():
        return found
    raise RefusedError(
        _(
            "Le déploiement «\u00a0%(deployment)s\u00a0» de cette plateforme n’est pas enregistré. "
            "L’administrateur de votre établissement peut l’ajouter dans Business Arena."
        )
        % {"deployment": deployment_id}
    )
