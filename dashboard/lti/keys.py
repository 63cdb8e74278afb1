"""The keys with which this server signs what it tells a platform."""

from typing import Any

from django.db import transaction

from dashboard.lti.models import SigningKey

KEPT = 2  # What the last one signed may still be on its way.


def signing_key() -> SigningKey:
    return SigningKey.objects.first() or rotate_keys()


def public_keys() -> list[dict[str, Any]]:
    return [key.jwk for key in SigningKey.objects.all() or [rotate_keys()]]


def rotate_keys() -> SigningKey:
    from pylti1p3.dynamic_registration import generate_key_pair
    from pylti1p3.registration import Registration

    private, public = generate_key_pair(2048)
    with transaction.atomic():
        key = SigningKey.objects.create(
            private_pem=private, public_pem=public, jwk=Registration.get_jwk(public)
        )
        kept = list(SigningKey.objects.values_list("pk", flat=True)[:KEPT])
        SigningKey.objects.exclude(pk__in=kept).delete()
    return key
