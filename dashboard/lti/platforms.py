"""Registering an institution's platforms, by hand or through a one-time link."""

import hashlib
import secrets
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import FieldRefusedError, RefusedError
from common.throttle import Throttle
from dashboard.lti.failures import FAILURES
from dashboard.lti.models import Platform, RegistrationLink, origin_of
from licensing.institutions import lock_institution, log_change
from licensing.models import Institution, User

LINK_LIFETIME = timedelta(days=7)
MOST_PLATFORMS = 50
REGISTRATIONS = Throttle(
    "lti-registration", 20, timedelta(hours=1), gettext_lazy("Trop d’essais infructueux.")
)


class ToolAddresses(NamedTuple):
    login: str
    launch: str
    keys: str


@transaction.atomic
def save_platform(platform: Platform, author: User | None) -> None:
    institution = _lock(platform.institution_id)
    _check(platform)
    if before := Platform.objects.filter(pk=platform.pk).first():
        if (before.issuer, before.keys_url) != (platform.issuer, platform.keys_url):
            _unlink_teachers(platform)  # Another signer could speak for them.
    elif institution.platforms.count() >= MOST_PLATFORMS:
        raise RefusedError(
            _("Un établissement compte %(most)s plateformes au plus.") % {"most": MOST_PLATFORMS}
        )
    platform.save()
    cache.delete(platform.keys_name)
    log_change(institution, author, "platform_saved", name=platform.name, issuer=platform.issuer)


@transaction.atomic
def remove_platform(platform: Platform, author: User) -> None:
    """Games, lists and accounts stay. Only their ties to the platform go."""
    institution = lock_institution(platform.institution_id)
    if Platform.objects.filter(pk=platform.pk).delete()[0]:
        _unlink_teachers(platform)
        log_change(institution, author, "platform_removed", name=platform.name)


@transaction.atomic
def new_registration_token(institution_id: int, author: User) -> str:
    """It cancels the institution's earlier ones."""
    institution, token = _lock(institution_id), secrets.token_urlsafe(24)
    RegistrationLink.objects.filter(institution=institution).delete()
    RegistrationLink.objects.create(
        institution=institution, digest=_digest(token), expires_at=timezone.now() + LINK_LIFETIME
    )
    log_change(institution, author, "platform_invited")
    return token


def registration_link(token: str) -> RegistrationLink | None:
    return RegistrationLink.objects.filter(digest=_digest(token)).first()


def register(
    link: RegistrationLink, configuration_url: str, token: str, tool: ToolAddresses
) -> None:
    """A failure leaves the link usable."""
    from dashboard.lti.wire.registering import register_with

    REGISTRATIONS.spend(link.institution_id)
    row = RegistrationLink.objects.filter(pk=link.pk)
    if not row.filter(is_used=False, expires_at__gt=timezone.now()).update(is_used=True):
        raise RefusedError(
            _(
                "Ce lien d’inscription a déjà servi, ou a expiré. L’administrateur de "
                "l’établissement peut en créer un autre dans Business Arena."
            )
        )
    try:
        platform = register_with(configuration_url, token, tool)
        platform.institution_id = link.institution_id
        save_platform(platform, None)
    except RefusedError:
        row.update(is_used=False)
        raise


def _lock(institution_id: int) -> Institution:
    institution = lock_institution(institution_id)
    if institution.is_demo:
        raise RefusedError(_("L’établissement de démonstration ne se relie à aucune plateforme."))
    return institution


def _check(platform: Platform) -> None:
    for field in ("login_url", "token_url", "keys_url"):
        if not origin_of(url := getattr(platform, field)):
            raise FieldRefusedError(field, _("Saisissez une adresse qui commence par https://."))
        parts = urlsplit(url)
        if parts.scheme != "https" and parts.hostname not in settings.ARENA_LTI_PRIVATE_HOSTS:
            raise FieldRefusedError(field, FAILURES["private"])
    if not platform.origins:
        raise FieldRefusedError("site", _("Saisissez une adresse qui commence par https://."))
    same_client = Platform.objects.filter(client_id=platform.client_id).exclude(pk=platform.pk)
    # One key signs for every institution, so whoever shared a client id could pass for the other.
    if same_client.exclude(institution=platform.institution_id).exists():
        raise FieldRefusedError(
            "client_id",
            _(
                "Un autre établissement utilise cet identifiant de client. Ajoutez de nouveau "
                "l’outil dans la plateforme, qui en donnera un autre."
            ),
        )
    if same_client.filter(issuer=platform.issuer, deployment_id=platform.deployment_id).exists():
        raise FieldRefusedError("deployment_id", _("Ce déploiement est déjà enregistré."))


def _unlink_teachers(platform: Platform) -> None:
    SocialAccount.objects.filter(provider=platform.provider).delete()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
