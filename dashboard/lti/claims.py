"""What we read of a platform's messages. All the rest is dropped as they arrive."""

from typing import Annotated, Any

from pydantic import AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from arena.models.people import LISTED_NAME_LENGTH
from common.names import one_line
from dashboard.lti.models import ID_LENGTH, URL_LENGTH

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
PICKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
MARKS = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
COLUMNS_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
LINK_PARAMETER = "arena_link"
SKEW_SECONDS = 120  # How far apart the two servers' clocks may be.

# A platform may send null for what it lacks.
_Blank = BeforeValidator(lambda value: "" if value is None else value)
Identifier = Annotated[str, StringConstraints(max_length=ID_LENGTH, pattern=r"^[^\x00]+$")]
Address = Annotated[str, StringConstraints(max_length=URL_LENGTH, pattern=r"^[^\x00]*$"), _Blank]
Words = Annotated[str, BeforeValidator(lambda value: one_line(str(value or "")[:500]))]


class Message(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, validate_by_name=True)


def _at(*path: str, **options: Any) -> Any:
    return Field(validation_alias=AliasPath(*path), **options)


class Person(Message):
    """One of a course's members."""

    subject: Identifier = _at("user_id")
    roles: list[str] = []
    status: Words = ""
    name: Words = ""
    given_name: Words = ""
    family_name: Words = ""

    @property
    def full_name(self) -> str:
        return (self.name or f"{self.given_name} {self.family_name}".strip())[:LISTED_NAME_LENGTH]

    @property
    def is_teacher(self) -> bool:
        """Of this course: a role in the institution counts for nothing."""
        return self._is("Instructor") or self._is("Administrator")

    @property
    def is_student(self) -> bool:
        return self._is("Learner") and not self.is_teacher and self.status in ("", "Active")

    def _is(self, role: str) -> bool:
        return role in self.roles or IN_COURSE + role in self.roles


class Launch(Person):
    subject: Identifier = _at("sub")
    roles: list[str] = _at(CLAIM + "roles")
    deployment_id: Identifier = _at(CLAIM + "deployment_id")
    context_id: Identifier | None = _at(CLAIM + "context", "id", default=None)
    course_title: Words = _at(CLAIM + "context", "title", default="")
    resource_id: Identifier | None = _at(CLAIM + "resource_link", "id", default=None)
    link_key: Words = _at(CLAIM + "custom", LINK_PARAMETER, default="")
    members_url: Address = _at(MEMBERS, "context_memberships_url", default="")
    line_item: Address = _at(MARKS, "lineitem", default="")
    line_items: Address = _at(MARKS, "lineitems", default="")
    mark_scopes: list[str] = _at(MARKS, "scope", default=[])
    # Only when a teacher comes to pick an activity's game.
    return_url: str = _at(PICKING, "deep_link_return_url", default="")
    return_data: Any = _at(PICKING, "data", default=None)


class Envelope(Message):
    """Who signed a launch, for whom and when."""

    iss: str
    aud: str | list[str]
    azp: str | None = None
    nonce: str
    iat: float = Field(allow_inf_nan=False)
    exp: float = Field(allow_inf_nan=False)
    nbf: float = 0
