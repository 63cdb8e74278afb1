"""Signing in through an institution's OpenID Connect provider.

The provider may assert anything, and pupils have accounts there too. So it only ever opens the
accounts of its own institution's staff, and what it says never proves an address.
"""

from typing import Any, NamedTuple

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialLogin
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import RefusedError
from licensing.institutions import lock_institution, log_change
from licensing.invitations import accept_as_newcomer, check_usable, pending_invitations
from licensing.models import Institution, User
from licensing.roles import is_admin_address, is_proven

NOT_LINKED = gettext_lazy(
    "Votre établissement vous a reconnu, mais aucun compte n’est lié à cette identité. Si vous "
    "avez reçu une invitation, ouvrez son lien, puis choisissez «\u00a0Passer par mon "
    "établissement\u00a0». Si vous avez un compte, connectez-vous avec son mot de passe, puis "
    "liez-le depuis «\u00a0Mon compte\u00a0». Sinon, demandez une invitation à l’administrateur de "
    "votre établissement."
)


class Provider(NamedTuple):
    issuer: str
    client_id: str
    secret: str


def provider_of(institution: Institution) -> Provider | None:
    app = SocialApp.objects.filter(provider_id=institution.pk).first()
    return Provider(app.settings["server_url"], app.client_id, app.secret) if app else None


def institutions_with_provider() -> list[Institution]:
    ids = SocialApp.objects.values_list("provider_id", flat=True)
    return list(Institution.objects.filter(pk__in=list(ids)).order_by("name"))


@transaction.atomic
def set_provider(institution_id: int, provider: Provider | None, author: User) -> None:
    institution = lock_institution(institution_id)
    if provider == (before := provider_of(institution)):
        return
    if not (before and provider and before.issuer == provider.issuer):
        # Another issuer may give the same identifiers to other people.
        SocialAccount.objects.filter(provider=institution.pk).delete()
    SocialApp.objects.filter(provider_id=institution.pk).delete()
    if provider:
        SocialApp.objects.create(
            provider="openid_connect",
            provider_id=institution.pk,
            name="OpenID Connect",
            client_id=provider.client_id,
            secret=provider.secret,
            settings={"server_url": provider.issuer, "oauth_pkce_enabled": True},
        )
        log_change(institution, author, "provider_set", issuer=provider.issuer)
    else:
        log_change(institution, author, "provider_removed")


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        try:
            with transaction.atomic():
                _match(request, sociallogin)
        except RefusedError as refusal:
            page = render(request, "socialaccount/refused.html", {"reason": refusal}, status=403)
            raise ImmediateHttpResponse(page) from None

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account")


def _match(request: HttpRequest, login: SocialLogin) -> None:
    institution = Institution.objects.get(pk=login.account.provider)
    if login.state.get("process") == "connect":
        _check_is_staff(institution, request.user)
    elif login.is_existing:
        _check_is_staff(institution, login.user)
    else:
        is_invited = login.state.get("data") is not None
        user = (_by_invitation if is_invited else _by_address)(institution, login)
        _check_is_staff(institution, user)
        login.connect(request, user)


def _by_address(institution: Institution, login: SocialLogin) -> User:
    for email in (each.email.lower() for each in login.email_addresses if each.verified):
        if user := User.objects.filter(email=email).first():
            if user.institution_id == institution.pk and is_proven(user):
                return user
        elif invitation := pending_invitations(institution).filter(email=email).first():
            name = _name(login, email)
            return accept_as_newcomer(invitation, name, password=None, has_code=False)
    raise RefusedError(NOT_LINKED)


def _by_invitation(institution: Institution, login: SocialLogin) -> User:
    """Its link stands for `email_verified`, which Microsoft Entra ID never sends."""
    found = institution.invitations.filter(pk=login.state["data"]["invitation"]).first()
    invitation, claims = check_usable(found), _claims(login)
    # Entra gives no `email` to an account without a mailbox.
    addresses = [str(claims[key]) for key in ("email", "preferred_username") if claims.get(key)]
    # On a shared computer, the provider may still have a pupil signed in.
    if invitation.email not in map(str.lower, addresses):
        raise RefusedError(
            _(
                "Cette invitation est pour %(email)s, mais votre établissement vous a reconnu "
                "comme %(addresses)s. Si ce n’est pas vous, déconnectez ce compte de "
                "l’établissement, puis rouvrez le lien de l’invitation. Si c’est vous, rouvrez-le "
                "et choisissez un mot de passe\u00a0: vous lierez ensuite cette identité depuis "
                "«\u00a0Mon compte\u00a0»."
            )
            % {
                "email": invitation.email,
                "addresses": addresses[0] if addresses else _("un compte sans adresse"),
            }
        )
    return accept_as_newcomer(invitation, _name(login, invitation.email), password=None)


def _claims(login: SocialLogin) -> dict[str, Any]:
    given = login.account.extra_data
    return {**given.get("id_token", {}), **given.get("userinfo", {})}


def _name(login: SocialLogin, email: str) -> str:
    return " ".join(str(_claims(login).get("name") or email.partition("@")[0]).split())[:80]


def _check_is_staff(institution: Institution, user: Any) -> None:
    if not isinstance(user, User) or user.institution_id != institution.pk:
        raise RefusedError(NOT_LINKED)
    if is_admin_address(user.email):
        raise RefusedError(_("L’administrateur général se connecte avec son mot de passe."))
