"""Asking a platform for a course's members, and sending it marks."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from typing import Any

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from dashboard.lti.claims import COLUMNS_SCOPE, SCORE_SCOPE, SKEW_SECONDS, Person
from dashboard.lti.failures import PlatformError
from dashboard.lti.keys import signing_key
from dashboard.lti.models import URL_LENGTH, Link, Platform
from dashboard.lti.wire import network

OUT_OF = 20
MOST_CALLS = 100  # For one list, since a page may name itself as the next.
BY_STATUS = {401: "denied", 403: "denied", 404: "gone", 409: "newer", 429: "outage"}
# The library checks an answer's shape by using it.
MISSHAPEN = (LtiException, AssertionError, AttributeError, LookupError, TypeError, ValueError)


@contextmanager
def failures_named(rejected: str = "rejected") -> Iterator[None]:
    try:
        yield
    except LtiServiceException as error:
        status = error.response.status_code
        usual = "outage" if status >= 500 else rejected if status >= 400 else "unreadable"
        raise PlatformError(BY_STATUS.get(status, usual)) from None
    except requests.exceptions.SSLError:
        raise PlatformError("certificate") from None
    except (*MISSHAPEN, RecursionError):
        raise PlatformError("unreadable") from None
    except requests.RequestException:
        raise PlatformError("unreachable") from None


def registration_of(platform: Platform) -> Registration:
    key = signing_key()
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.audience)
        .set_tool_private_key(key.private_pem)
        .set_tool_public_key(key.public_pem)
    )


def column_of(link: Link) -> LineItem:
    return LineItem().set_label(link.title).set_score_maximum(OUT_OF).set_resource_id(link.key)


class Connector(ServiceConnector):
    """The library's Django connector would share one token among all the schools of an issuer."""

    def __init__(self, platform: Platform) -> None:
        super().__init__(registration_of(platform), network.session())
        self.tokens: dict[str, tuple[str, float]] = {}
        self.calls = 0

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires_at = self.tokens.get(scope_key, ("", 0))
        return token if time.monotonic() < expires_at else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self.tokens[scope_key] = access_token, time.monotonic() + float(expires_in or 600) - 30

    def get_access_token(self, scopes: Sequence[str]) -> str:
        with failures_named(rejected="denied"):
            return super().get_access_token(scopes)

    def encode_jwt(self, message: dict[str, Any], *key_and_headers: Any) -> str:
        times = {"iat": message["iat"] - SKEW_SECONDS, "exp": message["exp"] + SKEW_SECONDS}
        return super().encode_jwt(message | times, *key_and_headers)

    def make_service_request(self, *args: Any, **options: Any) -> Any:
        self.calls += not options.get("is_post")
        if self.calls > MOST_CALLS:
            raise PlatformError("unreadable")
        return super().make_service_request(*args, **options, case_insensitive_headers=True)


def members_at(platform: Platform, url: str) -> list[Person]:
    service = NamesRolesProvisioningService(Connector(platform), {"context_memberships_url": url})
    with failures_named():
        return [Person.model_validate(each) for each in service.get_members()]


class Gradebook:
    """One activity's column."""

    def __init__(self, link: Link) -> None:
        self.link, self.connector = link, Connector(link.course.platform)

    def find_or_add_column(self) -> str:
        if not self.link.line_items:
            raise PlatformError("no_column")
        service = self._service(COLUMNS_SCOPE, lineitems=self.link.line_items)
        with failures_named():
            url = service.find_or_create_lineitem(column_of(self.link), "resource_id").get_id()
        if not isinstance(url, str) or len(url) > URL_LENGTH:
            raise PlatformError("unreadable")
        return url

    def send(self, subject: str, value: Decimal | None, stamp: datetime) -> None:
        grade = Grade().set_user_id(subject).set_timestamp(stamp.isoformat(timespec="milliseconds"))
        if value is None:
            grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
        else:
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
            grade.set_score_given(float(value)).set_score_maximum(OUT_OF)
        # For somebody who is not a student, Moodle answers 400 and Canvas 422.
        with failures_named(rejected="ungradable"):
            self._service(SCORE_SCOPE, lineitem=self.link.line_item).put_grade(grade)

    def _service(self, scope: str, **addresses: str) -> AssignmentsGradesService:
        endpoint: Any = {"scope": [scope], **addresses}
        return AssignmentsGradesService(self.connector, endpoint)
