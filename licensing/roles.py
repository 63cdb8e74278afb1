from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AnonymousUser

from licensing.models import User


def is_general_admin(user: User | AnonymousUser) -> bool:
    """An address in ADMIN_EMAILS counts only once its ownership is proven."""
    if not isinstance(user, User) or user.email.lower() not in settings.ADMIN_EMAILS:
        return False
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())
