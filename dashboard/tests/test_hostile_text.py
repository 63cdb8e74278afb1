"""Every text field of every page, fed what no field expects."""

import re
from io import BytesIO
from urllib.parse import urlsplit

import openpyxl
import pytest
from django.apps import apps
from django.db.models import CharField, F, Value
from django.db.models.functions import Concat, Left
from django.urls import resolve
from pypdf import PdfReader
from pypdf.generic import NameObject

from common.jobs.tests.waiting import download
from dashboard.tests.forms import forms_of, is_page
from dashboard.tests.world import ADMIN_EMAIL, World, undone

pytestmark = pytest.mark.django_db

TAG = "<img src=x>"
MARKUP = f'=1+1"{TAG}{{{{7}}}}🎲'
JUNK = (MARKUP, "a\0b", "x" * 1_000_000, "9" * 30, "²")


@pytest.fixture
def world(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    return World()


def hides_a_refusal(page):
    """One that does not take the focus, or does not say that nothing was sent."""
    page = page.partition("</main>")[0]
    has_errors = re.search(r'aria-invalid="true"|"errorlist|notice error[^"]*" role="alert"', page)
    told = r"Rien n’(a été envoyé|est enregistré)|pas envoyée|garde son nom"
    told += "|illisible ne compte pas|sauf les cases à corriger"
    is_told = re.search(told, page)
    return has_errors and not (is_told and "autofocus data-refusal" in page)


def test_no_field_gives_an_error_page_or_echoes_markup(world):
    tried, wrong = set(), []
    for _, address, role in world.pages():
        page = world.browser(role).get(address, follow=True)
        for method, target, values, typed, _ in forms_of(page):
            view = resolve(urlsplit(target).path).view_name
            for field in typed if view != "admin:demo" else ():  # It plays whole games.
                # Fields that differ only by a row's number are alike.
                if (kind := (view, re.sub(r"\d", "", field))) in tried:
                    continue
                tried.add(kind)
                for junk in JUNK:
                    client = world.browser(role)
                    client.raise_request_exception = False
                    with undone():
                        reply = getattr(client, method)(target, values | {field: junk}, follow=True)
                    if reply.status_code >= 500 or (is_page(reply) and TAG in reply.text):
                        wrong.append((view, field, junk[:12], reply.status_code))
                    elif method == "post" and is_page(reply) and hides_a_refusal(reply.text):
                        wrong.append((view, field, junk[:12], "a refusal that may go unseen"))
    assert ("join", "code") in tried and ("play:decide", "price") in tried
    assert wrong == []


def put_markup_in_every_name():
    for model in apps.get_models():
        if "site-packages" not in model._meta.app_config.path:
            for field in model._meta.concrete_fields:
                if isinstance(field, CharField) and field.name in ("name", "title", "author"):
                    named = model._default_manager.exclude(**{f"{field.name}__startswith": "="})
                    marked = Left(Concat(Value(MARKUP), F(field.name)), field.max_length)
                    named.update(**{field.name: marked})


def pdf_text(content):
    """A font that lacks a glyph gets an encoding of its own, which pypdf takes for one-byte."""
    pages = PdfReader(BytesIO(content)).pages
    for font in pages[0]["/Resources"]["/Font"].values():
        font.get_object()[NameObject("/Encoding")] = NameObject("/Identity-H")
    return "".join(page.extract_text() for page in pages)


def test_names_stay_text_in_every_page_and_file(world):
    shown, printed = 0, 0
    for name, address, role in world.pages():
        put_markup_in_every_name()
        reply = download(world.browser(role), address)
        kind = reply.get("Content-Type", "")
        assert reply.status_code < 500, name
        assert not set('<>{}=+/"') & set(
            reply.get("Content-Disposition", "").partition('="')[2][:-1]
        )
        if is_page(reply):
            assert TAG not in reply.text, name
            shown += "&lt;img src=x&gt;" in reply.text
        elif "spreadsheet" in kind:
            sheets = openpyxl.load_workbook(BytesIO(reply.content))
            cells = [cell for sheet in sheets for row in sheet.iter_rows() for cell in row]
            assert not [c for c in cells if c.data_type == "f" and TAG in c.value], name
        elif "csv" in kind:
            assert not re.search(r'(^|[;,\n])"?=1\+1', reply.text), name
        elif "pdf" in kind:
            words = "".join(pdf_text(reply.content).split())
            assert words.count('=1+1"') == words.count('=1+1"<img'), name
            printed += "<img" in words
    assert shown > 10 and printed > 0
