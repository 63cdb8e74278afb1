"""The signed messages that pass through a browser: a launch, and the answer of the picker."""

import json
import time
from typing import Any

import jwt
from django.core.cache import cache
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.message_validators.deep_link import DeepLinkMessageValidator
from pylti1p3.message_validators.resource_message import ResourceMessageValidator

from dashboard.lti.claims import LINK_PARAMETER, SKEW_SECONDS, Launch
from dashboard.lti.failures import PlatformError
from dashboard.lti.models import Link, Platform
from dashboard.lti.wire import network
from dashboard.lti.wire.services import MISSHAPEN, column_of, failures_named, registration_of

KEYS_KEPT_SECONDS = 3600
ASK_AGAIN_SECONDS = 15  # Anybody can send a launch with an unknown key.
ITEMS = "https://purl.imsglobal.org/spec/lti-dl/claim/content_items"


def signed_claims(platform: Platform, token: str) -> dict[str, Any] | None:
    """Those of a well-formed launch that the platform has signed. The library's `MessageLaunch`
    is not used: it keeps every claim in a session, and has no leeway for clocks."""
    try:
        key_id = jwt.get_unverified_header(token)["kid"]
        key = next(key for key in _keys_of(platform, key_id) if key.get("kid") == key_id)
        signed = jwt.PyJWS().decode(token, jwt.PyJWK(key).key, algorithms=["RS256"])
        claims: dict[str, Any] = json.loads(signed)
        kinds = (ResourceMessageValidator(), DeepLinkMessageValidator())
        return claims if any(k.can_validate(claims) and k.validate(claims) for k in kinds) else None
    except (*MISSHAPEN, StopIteration, jwt.PyJWTError):
        return None


def picked_token(platform: Platform, launch: Launch, link: Link, launch_url: str) -> str:
    resource = DeepLinkResource().set_title(link.title).set_url(launch_url)
    resource.set_custom_params({LINK_PARAMETER: link.key}).set_lineitem(column_of(link))
    answer = DeepLink(registration_of(platform), launch.deployment_id, {"data": launch.return_data})
    message: dict[str, Any] = answer.get_message_jwt([resource])
    message["iat"] -= SKEW_SECONDS
    message[ITEMS][0]["window"] = {"targetName": "_blank"}
    given = {name: value for name, value in message.items() if value is not None}
    return str(answer.encode_jwt(given))  # type: ignore[no-untyped-call]


def _keys_of(platform: Platform, key_id: str) -> list[Any]:
    keys, read_at, failure = cache.get(platform.keys_name, ([], 0, ""))
    is_known = any(key.get("kid") == key_id for key in keys)
    if not is_known and time.time() - read_at > ASK_AGAIN_SECONDS:
        try:
            with failures_named(), network.session() as session:
                published = session.get(platform.keys_url).json()["keys"]
                keys, failure = [key for key in published if key["kty"] == "RSA"], ""
        except PlatformError as error:
            failure = error.key
        cache.set(platform.keys_name, (keys, time.time(), failure), KEYS_KEPT_SECONDS)
    if failure and not is_known:
        raise PlatformError(failure)
    return list(keys)
