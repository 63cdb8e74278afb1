"""Institutions, their staff and their licences, for any app's tests."""

import re
import secrets
from datetime import timedelta
from html import unescape

from django.test import Client

from licensing.credentials import create_account
from licensing.invitations import accept_as_newcomer, invite
from licensing.licence_changes import Terms, record_licence
from licensing.models import Institution
from licensing.roles import Role

PASSWORD = "craie et tableau noir"
ADMIN_EMAIL = "admin@rectorat.example"


def new_school(name="Lycée Colbert", **fields):
    return Institution.objects.create(name=name, **fields)


def licensed(school, first=-30, last=300, cap=None):
    """`first` and `last` are days from today."""
    days = (school.today + timedelta(days=offset) for offset in (first, last))
    return record_licence(school.pk, Terms(*days, cap), None)


def invited(school, role=Role.TEACHER, email=None):
    """The invitation also carries its plain `code`."""
    code = secrets.token_hex(8).upper()
    invitation = invite(school.pk, email or f"{code}@lycee.example", role, code, None)
    invitation.code = code
    return invitation


def new_member(school, role=Role.TEACHER, name="Mme Durand"):
    return accept_as_newcomer(invited(school, role), name, PASSWORD)


def general_admin(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    return create_account(ADMIN_EMAIL, "Admin", PASSWORD, is_proven=True)


def signed_in(email, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": email, "password": password})
    return client


def is_signed_in(client):
    return client.get("/teacher").status_code == 200


def link_in(text):
    return unescape(re.search(r"http://testserver(/[^\s<]+)", text)[1])


def choose_password(link, password):
    client = Client()
    return client.post(client.get(link, follow=True).request["PATH_INFO"], {"password": password})
