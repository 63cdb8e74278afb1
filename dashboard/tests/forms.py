"""A page's forms, filled in as a person might."""

from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin

PLAUSIBLE = {"email": "ines@lycee.example", "password": "craie et tableau", "date": "2030-01-15"}
NOT_TYPED = ("checkbox", "radio", "file", "submit")


class Form(NamedTuple):
    method: str
    target: str
    values: dict
    typed: list  # The names of the values that are text.
    buttons: list  # For each, where it sends the form and the value that it adds.


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.found, self.select, self.is_inside = address, [], None, False

    def resolved(self, action):
        return urljoin(self.address, action).partition("#")[0]

    def handle_endtag(self, tag):
        self.is_inside &= tag != "form"

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type", "text")
        if tag == "form":
            target = self.resolved(given.get("action", ""))
            self.found.append(Form(given.get("method", "get"), target, {}, [], []))
            self.is_inside = True
        if not self.is_inside:
            return
        _, target, values, typed, buttons = self.found[-1]
        if tag == "button" and kind != "button" and "disabled" not in given:
            added = {name: given.get("value", "")} if name else {}
            buttons.append((self.resolved(given.get("formaction", target)), added))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or not values.get(self.select)):
            values[self.select] = given.get("value", "")
        elif tag == "input" and kind == "radio":
            values.setdefault(name, given["value"])
        elif tag in ("input", "textarea") and name and kind not in NOT_TYPED:
            needed = PLAUSIBLE.get(kind, "12") if "required" in given else ""
            values[name] = given.get("value") or needed
            if name != "csrfmiddlewaretoken":
                typed.append(name)


def is_page(response):
    return response.get("Content-Type", "").startswith("text/html")


def forms_of(response):
    reader = _Reader(response.request["PATH_INFO"])
    reader.feed(response.text if is_page(response) else "")
    return reader.found
