from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class Institution(models.Model):
    name = models.CharField(max_length=120)
    time_zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class User(AbstractBaseUser):
    """A member of staff. Pupils need no account: see `arena.Learner`."""

    email = models.EmailField("adresse e-mail", unique=True)
    name = models.CharField("nom", max_length=80)
    institution = models.ForeignKey(
        Institution, models.PROTECT, null=True, blank=True, related_name="staff"
    )
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BaseUserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name


class Strike(models.Model):
    """One counted attempt, kept until it no longer counts. See `throttle`."""

    key = models.CharField(max_length=64)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["key", "expires_at"])]
