"""What import-linter cannot see: a lower layer that names an upper one's page in a string."""

import re
from pathlib import Path

from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[2]
UPWARDS = ["common", "licensing", "arena", "pedagogy", "competition", "dashboard"]
TEMPLATES = {
    "common": ["jobs", "pdf"],
    "arena": ["base.html", "home.html", "components", "economy", "join", "play"],
    "pedagogy": ["coach", "episodes", "learning", "toolbox"],
    "competition": ["championship", "ranking"],
}
# The dashboard registers these two as panels.
OF_THE_DASHBOARD = {"profile_link.html", "profile_footer_link.html"}
NAMED_PAGE = re.compile(r"""\b(?:url|link|reverse|reverse_lazy|redirect)[ (]\s*["']([\w:]+)["']""")


def pages(patterns, namespace=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from pages(each.url_patterns, inner)
        else:
            yield f"{namespace}{each.name}", each.callback.__module__.partition(".")[0]


def files_of(layer):
    yield from (
        path for path in (ROOT / layer).rglob("*.py") if "tests" not in path.relative_to(ROOT).parts
    )
    yield from (ROOT / layer).rglob("*.html")
    for name in TEMPLATES.get(layer, []):
        path = ROOT / "templates" / name
        yield from [path] if path.is_file() else path.rglob("*.html")


def test_no_layer_names_a_page_of_a_layer_above():
    owner = dict(pages(get_resolver().url_patterns))
    named = [
        (str(path.relative_to(ROOT)), page)
        for height, layer in enumerate(UPWARDS)
        for path in files_of(layer)
        if path.name not in OF_THE_DASHBOARD
        for page in NAMED_PAGE.findall(path.read_text(encoding="utf-8"))
        if owner.get(page) in UPWARDS[height + 1 :]
    ]
    assert named == []
