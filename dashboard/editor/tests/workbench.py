"""Variants, and forms filled in as a browser would send them."""

import json
import lzma
from copy import deepcopy
from html.parser import HTMLParser
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from arena.games.offers import offers_to
from arena.scenarios.nova.manifest import MANIFEST
from dashboard.editor import files, library
from dashboard.editor.models import Variant

GONE = ...  # Its name, unlike a plain object's, is the same in every test worker.


def new_variant(teacher, base="nova"):
    return library.copy(offers_to(teacher)[base], teacher)


def stored(variant):
    return Variant.objects.get(pk=variant.pk).parameters


def released_file():
    """Exported by 0.1.0: NOVA at 3,50 €, with « enceinte » replaced and a situation duplicated."""
    saved = Path(__file__).parents[3] / "e2e" / "saved" / "scenario-1.json.xz"
    return lzma.decompress(saved.read_bytes())


def press(browser, url, **values):
    """Sends a page's form as it stands, with a button or more values."""
    return browser.post(url, Sent(browser.get(url)).values | values, follow=True)


def changed(changes, base=MANIFEST):
    """The scenario with a new value at each dotted path."""
    scenario = deepcopy(base.parameters())
    for path, value in changes.items():
        holder = scenario
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        for key in parents:
            holder = holder[key]
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value
    return scenario


def file_of(changes=None, **envelope):
    document = {"format": files.FORMAT, "version": 1, "title": "Vélos", "summary": ""}
    document |= {"base": "nova", "scenario": changed(changes or {})} | envelope
    return json.dumps(document).encode()


def upload(browser, data):
    sent = {"file": SimpleUploadedFile("cas.json", data)}
    return browser.post(reverse("editor:shelf"), sent, follow=True)


def address(variant, part, key=None):
    if key is None:
        return reverse("editor:part", args=[variant.pk, part])
    return reverse("editor:entry", args=[variant.pk, part, key])


class Sent(HTMLParser):
    """What a page's controls would send, untouched."""

    def __init__(self, page):
        super().__init__()
        self.values, self.area, self.select = {}, None, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "textarea":
            self.area = name
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given["value"]
        elif tag == "input" and given.get("type") != "checkbox":
            self.values[name] = given.get("value", "")
        elif tag == "input" and "checked" in given:
            self.values.setdefault(name, []).append(given.get("value", "on"))

    def handle_data(self, text):
        if self.area:
            self.values[self.area] = text.removeprefix("\n").replace("\n", "\r\n")
            self.area = None


def submit(browser, url, typed=None):
    values = Sent(browser.get(url)).values
    typed = {f"f-{name}": value for name, value in (typed or {}).items()}
    return browser.post(url, values | typed)
