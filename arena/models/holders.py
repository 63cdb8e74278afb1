"""What seats, championship members and managers have in common: a personal code opens them."""

import hashlib
import secrets
from typing import ClassVar, Self

from django.db import models
from django.utils.crypto import constant_time_compare, salted_hmac

from common.languages import Text


def first_key_version() -> int:
    """Random, because a restored database gives old numbers to new rows, and cookies live on."""
    return secrets.randbelow(2**30)


def digest_of_pin(code_digest: str, pin: str) -> str:
    # Keyed: ten thousand PINs would not resist a stolen database for a second.
    return salted_hmac("pin", f"{code_digest}:{pin}", algorithm="sha256").hexdigest()


class CodeHolder(models.Model):
    """Somebody who needs no account. /join, the identity cookie and /qui serve every subclass."""

    code_salt: ClassVar[str] = "recovery"
    has_a_pin: ClassVar[bool] = True
    return_label: ClassVar[Text]  # The return page's button.

    recovery_digest = models.CharField(max_length=64, unique=True)
    # A new code raises it, which signs every browser out.
    key_version = models.PositiveIntegerField(default=first_key_version)

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        """Where the code leads."""
        raise NotImplementedError

    @classmethod
    def digest_of(cls, code: str) -> str:
        # Not keyed: a code must outlive a change of the server's secret key.
        return hashlib.sha256(f"{cls.code_salt}:{code}".encode()).hexdigest()

    @classmethod
    def openable(cls) -> models.QuerySet[Self]:
        """Those that a browser may be signed in as."""
        raise NotImplementedError

    @classmethod
    def with_code(cls, code: str) -> Self | None:
        return cls.openable().filter(recovery_digest=cls.digest_of(code)).first()

    @property
    def place(self) -> str:
        """What the code opens, as its owner knows it."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """Unique among holders of every kind."""
        return f"{self._meta.label_lower}:{self.pk}"

    def has_code(self, code: str) -> bool:
        return constant_time_compare(self.recovery_digest, self.digest_of(code))

    def has_pin(self, pin: str) -> bool:
        return False
