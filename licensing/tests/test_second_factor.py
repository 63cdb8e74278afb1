"""allauth's views give the variables of these pages, and the templates are ours."""

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.urls import reverse

from licensing.credentials import create_account
from licensing.tests.school import PASSWORD, signed_in

pytestmark = pytest.mark.django_db


def test_every_page_of_the_second_factor_opens(client):
    user = create_account("a@lycee.example", "A", PASSWORD, is_proven=True)
    browser = signed_in(user.email, PASSWORD)
    browser.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    activation = browser.get(reverse("mfa_activate_totp"))
    assert activation.context["form"].secret in activation.text

    TOTP.activate(user, "A" * 32)
    codes = RecoveryCodes.activate(user).get_unused_codes()
    assert codes[0] in browser.get(reverse("mfa_view_recovery_codes")).text
    for name in "mfa_deactivate_totp", "mfa_generate_recovery_codes", "mfa_reauthenticate":
        assert "csrfmiddlewaretoken" in browser.get(reverse(name)).text
    assert "Désactiver" in browser.get(reverse("mfa_index")).text
    codes = browser.get(reverse("mfa_view_recovery_codes")).context["unused_codes"]
    assert codes[0] in browser.get(reverse("mfa_download_recovery_codes")).text

    sent = {"login": user.email, "password": PASSWORD}
    assert 'name="code"' in client.post(reverse("account_login"), sent, follow=True).text
