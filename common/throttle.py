"""Limits on attempts, counted in the database so that every process shares them."""

from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from allauth.account.adapter import get_adapter
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.languages import Text
from common.models import Strike
from common.refusals import RefusedError
from common.wording import counted

TOO_MANY_TRIES = gettext_lazy("Trop d’essais infructueux.")


class ThrottledError(RefusedError):
    pass


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    window: timedelta
    reason: Text = TOO_MANY_TRIES

    def check(self, subject: object) -> None:
        if minutes := self._minutes_left(subject):
            wait = counted(minutes, "minute", "minutes")
            raise ThrottledError(
                _("%(reason)s Réessayez dans %(wait)s.") % {"reason": self.reason, "wait": wait}
            )

    def is_reached(self, subject: object) -> bool:
        return bool(self._minutes_left(subject))

    def count(self, subject: object) -> None:
        now = timezone.now()
        Strike.objects.filter(expires_at__lte=now).delete()
        Strike.objects.create(key=self._key(subject), expires_at=now + self.window)

    def spend(self, subject: object) -> None:
        """For a limit on all attempts, failed or not."""
        self.check(subject)
        self.count(subject)

    def clear(self, subject: object) -> None:
        Strike.objects.filter(key=self._key(subject)).delete()

    def _minutes_left(self, subject: object) -> int:
        now = timezone.now()
        strikes = Strike.objects.filter(key=self._key(subject), expires_at__gt=now)
        newest_first = strikes.order_by("-expires_at").values_list("expires_at", flat=True)
        for frees_at in newest_first[self.limit - 1 : self.limit]:
            return ceil((frees_at - now).total_seconds() / 60)
        return 0

    def _key(self, subject: object) -> str:
        # Keyed, so that no visitor's address is stored.
        return salted_hmac(self.name, str(subject), algorithm="sha256").hexdigest()


def client_address(request: HttpRequest) -> str:
    """In IPv6, its whole /64: any subscriber can send from all of those addresses."""
    address = ip_address(get_adapter(request).get_client_ip(request))
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)
