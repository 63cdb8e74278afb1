from datetime import date
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from common.db.fields import StoredJSON
from common.names import FoldedName
from licensing.log import change_text


class Institution(models.Model):
    name = models.CharField(max_length=120)
    folded_name = FoldedName(default="", db_index=True)
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    retention_months = models.PositiveSmallIntegerField(null=True)  # None: nothing is purged.
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_demo"], condition=models.Q(is_demo=True), name="one_demo"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class User(AbstractBaseUser):
    """A member of staff, or a pupil who chose to have an account: see `arena.Learner`."""

    email = models.EmailField(gettext_lazy("adresse e-mail"), unique=True)
    name = models.CharField(gettext_lazy("nom"), max_length=80)
    is_active = models.BooleanField(default=True)
    chosen_language = models.CharField(max_length=16, blank=True)
    browser_language = models.CharField(max_length=16, blank=True)  # At the last sign-in.
    created_at = models.DateTimeField(auto_now_add=True)

    institution = models.ForeignKey(
        Institution, models.PROTECT, null=True, blank=True, related_name="staff"
    )
    joined_at = models.DateTimeField(null=True)
    is_org_admin = models.BooleanField(default=False)
    teaches = models.BooleanField(default=True)  # Holds one of the licence's seats.
    is_managed = models.BooleanField(default=False)  # Its institution created it, and may reset it.
    owns_installation = models.BooleanField(default=False)  # On a teacher's own computer.

    objects = BaseUserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owns_installation"],
                condition=models.Q(owns_installation=True),
                name="one_owner",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def language(self) -> str:
        """For their mail. Empty until they have signed in."""
        return self.chosen_language or self.browser_language


class Licence(models.Model):
    """The agreed terms of a sale. Its first and last days both count."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="licences")
    starts_on = models.DateField()
    ends_on = models.DateField()
    teacher_cap = models.PositiveIntegerField(null=True)
    amount_cents = models.PositiveIntegerField(null=True)
    reference = models.CharField(max_length=80, blank=True)

    class Meta:
        ordering = ["starts_on"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends_on__gte=models.F("starts_on")), name="ends_after_it_starts"
            )
        ]


class Invitation(models.Model):
    institution = models.ForeignKey(Institution, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    is_org_admin = models.BooleanField()
    teaches = models.BooleanField()
    code_digest = models.CharField(max_length=64, unique=True)
    was_mailed = models.BooleanField(default=False)  # Then only its addressee has seen the code.
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)


class Change(models.Model):
    """A line of an institution's log."""

    institution = models.ForeignKey(Institution, models.CASCADE, related_name="changes")
    author = models.CharField(max_length=80)  # Empty for the server.
    phrase = StoredJSON()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    @property
    def text(self) -> str:
        return change_text(self.phrase)
