"""Links that set a new password. Each works once, since its signature covers the old one."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from licensing.institutions import log_change
from licensing.models import User
from licensing.roles import is_admin_address, is_general_admin


class MailedTokens(PasswordResetTokenGenerator):
    """Only the address's owner sees one, so it proves the address."""

    key_salt = "licensing.mailed"


class HandedTokens(PasswordResetTokenGenerator):
    """An admin sees one, so it proves nothing, and lapses if they lose their say on the account."""

    def make_token(self, user: User) -> str:
        return _signer_for(user).make_token(user)

    def check_token(self, user: User | None, token: str | None) -> bool:
        return user is not None and _signer_for(user).check_token(user, token)


def _signer_for(user: User) -> PasswordResetTokenGenerator:
    signer = PasswordResetTokenGenerator()
    standing = user.institution_id, user.is_managed, is_admin_address(user.email)
    signer.key_salt = f"licensing.handed:{standing}"
    return signer


def mailed_path(user: User) -> str:
    return _path("reset_by_mail", MailedTokens(), user)


def may_reset(admin: User, account: User) -> bool:
    if is_admin_address(account.email) or not account.is_active or admin.pk == account.pk:
        return False
    is_colleague = admin.is_org_admin and admin.institution_id == account.institution_id
    return (is_colleague and account.is_managed) or is_general_admin(admin)


@transaction.atomic
def handed_path(admin: User, account: User) -> str:
    if not may_reset(admin, account):
        raise RefusedError(_("Vous ne pouvez pas réinitialiser ce compte."))
    if account.institution:
        log_change(account.institution, admin, "reset_link", name=str(account))
    return _path("reset_by_admin", HandedTokens(), account)


def _path(name: str, tokens: PasswordResetTokenGenerator, user: User) -> str:
    key = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse(name, args=[key, tokens.make_token(user)])
