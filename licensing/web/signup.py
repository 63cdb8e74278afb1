from django import forms
from django.http import HttpRequest

from licensing.models import User
from licensing.web.fields import own_name_field


class StaffSignupForm(forms.Form):
    """The fields that allauth adds to its own sign-up form."""

    name = own_name_field()

    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save(update_fields=["name"])
