"""Dynamic registration: reading a platform's configuration, and giving it ours."""

from typing import Any
from urllib.parse import urlsplit

import requests
from django.templatetags.static import static
from pydantic import AliasChoices, AliasPath, Field
from pylti1p3.dynamic_registration import DynamicRegistration
from pylti1p3.exception import LtiServiceException

from dashboard.lti.claims import (
    COLUMNS_SCOPE,
    MEMBERS_SCOPE,
    SCORE_SCOPE,
    Address,
    Identifier,
    Message,
)
from dashboard.lti.models import Platform, origin_of
from dashboard.lti.platforms import ToolAddresses
from dashboard.lti.wire import network
from dashboard.lti.wire.services import failures_named

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


class _Configuration(Message):
    issuer: Identifier
    login_url: Address = Field(alias="authorization_endpoint")
    token_url: Address = Field(alias="token_endpoint")
    keys_url: Address = Field(alias="jwks_uri")
    audience: Address = Field("", alias="authorization_server")


class _Client(Message):
    client_id: Identifier
    deployment_id: Identifier | None = Field(
        None, validation_alias=AliasChoices(AliasPath(TOOL, "deployment_id"), "deployment_id")
    )


def register_with(configuration_url: str, token: str, tool: ToolAddresses) -> Platform:
    """Not yet saved, nor given to an institution."""
    with failures_named():
        platform: Platform = _Registration(configuration_url, token, tool).register()  # type: ignore[assignment]
    return platform


class _Registration(DynamicRegistration):
    client_name = "Business Arena"

    def __init__(self, configuration_url: str, token: str, tool: ToolAddresses) -> None:
        self.configuration_url, self.token, self.tool = configuration_url, token, tool

    def get_request_session(self) -> requests.Session:
        return network.session()

    def get_openid_configuration_endpoint(self) -> str:
        return self.configuration_url

    def get_registration_token(self) -> Any:
        return self.token or None

    def get_openid_configuration(self) -> Any:
        """Canvas wants the token here too."""
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with network.session() as session:
            response = session.get(self.configuration_url, headers=headers)
        if not response.ok:
            raise LtiServiceException("No configuration.", response)
        _Configuration.model_validate(response.json())
        return response.json()

    def lti_registration_data(self) -> dict[str, Any]:
        picking = {
            "type": "LtiDeepLinkingRequest",
            "target_link_uri": self.tool.launch,
            "label": self.client_name,
            "placements": ["assignment_selection", "link_selection"],  # Canvas's.
        }
        return {
            "application_type": "web",
            "client_name": self.client_name,
            "response_types": self.response_types,
            "grant_types": self.grant_types,
            "token_endpoint_auth_method": "private_key_jwt",
            "initiate_login_uri": self.tool.login,
            "redirect_uris": [self.tool.launch],
            "jwks_uri": self.tool.keys,
            "logo_uri": origin_of(self.tool.launch) + static("icon.svg"),
            "scope": f"{SCORE_SCOPE} {COLUMNS_SCOPE} {MEMBERS_SCOPE}",
            TOOL: {
                "domain": urlsplit(self.tool.launch).netloc,
                "target_link_uri": self.tool.launch,
                "claims": ["iss", "sub", "name", "given_name", "family_name"],
                "messages": [picking],
                "https://canvas.instructure.com/lti/privacy_level": "name_only",
            },
        }

    def complete_registration(self, openid_configuration: Any, openid_registration: Any) -> Any:
        client = _Client.model_validate(openid_registration)
        return Platform(
            **_Configuration.model_validate(openid_configuration).model_dump(),
            client_id=client.client_id,
            deployment_id=client.deployment_id or "",
            name=(urlsplit(self.configuration_url).hostname or "")[:80],
            site=origin_of(self.configuration_url),
        )
