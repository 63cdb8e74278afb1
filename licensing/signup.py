from django import forms
from django.http import HttpRequest

from licensing.models import User


class StaffSignupForm(forms.Form):
    """The fields that allauth adds to its own sign-up form."""

    name = forms.CharField(
        label="Votre nom",
        max_length=80,
        help_text="Tel que vos élèves le verront, par exemple « Mme Durand ».",
        widget=forms.TextInput({"autocomplete": "name"}),
    )

    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])
