"""The owner is whoever first follows the link that `business-arena` opens in the browser."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from licensing.models import User


def has_owner() -> bool:
    return User.objects.filter(owns_installation=True).exists()


def welcome_token() -> str:
    """Shows that a visitor started the server, and is not just another user of the computer."""
    return salted_hmac("installation", "owner", algorithm="sha256").hexdigest()[:32]


def first_page() -> str:
    return reverse("laptop:welcome", args=[welcome_token()])


def become_owner(user: User) -> None:
    with suppress(IntegrityError), transaction.atomic():  # Somebody else was first.
        User.objects.filter(pk=user.pk).update(owns_installation=True)
