import re

from django.db import models
from django.utils.translation import gettext as _

from arena.models import ClassEntry, Game, SchoolClass, Seat
from common.db.fields import StoredJSON
from licensing.models import Institution, User

ID_LENGTH, URL_LENGTH = 255, 1000


def origin_of(address: str) -> str:
    """Empty unless it can stand, as it is, in a content security policy."""
    found = re.match(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?(?=$|[/?#])", address.lower())
    return found[0] if found else ""


class Platform(models.Model):
    """One deployment of Business Arena in an institution's learning platform."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="platforms")
    name = models.CharField(max_length=80)
    issuer = models.CharField(max_length=ID_LENGTH)
    client_id = models.CharField(max_length=ID_LENGTH)
    # Empty if a dynamic registration gave none: the first launch then does.
    deployment_id = models.CharField(max_length=ID_LENGTH)
    login_url = models.CharField(max_length=URL_LENGTH)
    token_url = models.CharField(max_length=URL_LENGTH)
    keys_url = models.CharField(max_length=URL_LENGTH)
    audience = models.CharField(max_length=URL_LENGTH, blank=True)  # Else `token_url`.
    site = models.CharField(max_length=URL_LENGTH, blank=True)  # Canvas's schools share an issuer.

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["issuer", "client_id", "deployment_id"], name="one_platform_a_deployment"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def origins(self) -> list[str]:
        """Those that may frame its launches."""
        return list(filter(None, [origin_of(self.site or self.issuer)]))

    @property
    def keys_name(self) -> str:
        """In the cache."""
        return f"lti-keys:{self.pk}"

    @property
    def provider(self) -> str:
        """Its teachers are allauth's social accounts, which a reset or a departure removes."""
        return f"lti:{self.pk}"


class RegistrationLink(models.Model):
    institution = models.ForeignKey(Institution, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    is_used = models.BooleanField(default=False)


class Leaver(models.Model):
    """Somebody whom an admin has removed. The platform's word no longer lets them in."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Who they were on a platform, if they had linked one. It outlasts a new registration.
    issuer = models.CharField(max_length=ID_LENGTH, blank=True)
    uid = models.CharField(max_length=64, blank=True)


class SigningKey(models.Model):
    private_pem = models.TextField()
    public_pem = models.TextField()
    jwk = StoredJSON()

    class Meta:
        ordering = ["-id"]


class Course(models.Model):
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    context_id = models.CharField(max_length=ID_LENGTH)
    title = models.CharField(max_length=80)
    members_url = models.CharField(max_length=URL_LENGTH, blank=True)
    # The list that was made for it, which its next games share.
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    listed_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=16, blank=True)  # Of the last reading of its members.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "context_id"], name="one_course_a_context")
        ]

    def __str__(self) -> str:
        return self.title


class Link(models.Model):
    """An activity of a course, and the game that it opens: for a seminar, the first market."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="links")
    game = models.ForeignKey(Game, models.CASCADE, related_name="course_links")
    opens_exam = models.BooleanField(default=False)  # And then takes the exam's mark alone.
    key = models.CharField(max_length=32)  # The platform keeps it, and sends it with each launch.
    resource_id = models.CharField(max_length=ID_LENGTH, blank=True)  # Empty until a first launch.
    line_item = models.CharField(max_length=URL_LENGTH, blank=True)  # Its column of marks.
    line_items = models.CharField(max_length=URL_LENGTH, blank=True)  # Where one can be added.

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["key", "resource_id"], name="one_link_a_resource")
        ]

    @property
    def title(self) -> str:
        title = str(self.game.seminar or self.game)
        return _("%(game)s\u00a0: examen") % {"game": title} if self.opens_exam else title


class Member(models.Model):
    """Which line of a class list is a course's student."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="members")
    subject = models.CharField(max_length=ID_LENGTH, db_index=True)  # The platform's identifier.
    entry = models.ForeignKey(ClassEntry, models.CASCADE, related_name="course_members")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "entry"], name="one_member_a_line")
        ]


class Place(models.Model):
    """A seat that a launch made. It stays the student's, whatever becomes of the class list."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="places")
    subject = models.CharField(max_length=ID_LENGTH, db_index=True)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="course_place")


class Delivery(models.Model):
    """A student's mark, on its way to one activity's column."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="deliveries")
    subject = models.CharField(max_length=ID_LENGTH)
    # As for the published mark: a seat, or else a line of the class list.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    entry = models.ForeignKey(ClassEntry, models.CASCADE, null=True, related_name="deliveries")
    value = models.DecimalField(max_digits=4, decimal_places=2, null=True)  # None clears it.

    due_at = models.DateTimeField(null=True, db_index=True)  # None once arrived or given up.
    stamped_at = models.DateTimeField(null=True)  # The timestamp that the last try carried.
    tries = models.PositiveSmallIntegerField(default=0)
    failure = models.CharField(max_length=16, blank=True)  # A key of `FAILURES`.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "subject"], name="one_delivery")]

    @property
    def has_arrived(self) -> bool:
        return not self.due_at and not self.failure
