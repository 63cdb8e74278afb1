"""What import-linter cannot see: a layer that names an upper one's page or template in a string."""

import re
from pathlib import Path

from django.urls import URLResolver, get_resolver

ROOT = Path(__file__).parents[2]
# Upwards, each layer with its template folders. The pages at the top of templates/ are common's.
LAYERS = {
    "common": "components jobs pdf",
    "licensing": "account mfa socialaccount staff",
    "arena": "company economy games home join play scenes",
    "pedagogy": "bank coach episodes learning planning roles toolbox",
    "competition": "championship ranking",
    "dashboard": "attainment consoles editor exams lti meeting nova_group peers privacy profile "
    "programmes reports teacher",
    "config": "laptop",
}
HEIGHTS = {layer: height for height, layer in enumerate(LAYERS)}
FOLDERS = {folder: layer for layer, folders in LAYERS.items() for folder in folders.split()}
PAGE = re.compile(r"""\b(?:url|link|tab|reverse|reverse_lazy|redirect)[ (]\s*["']([\w:]+)["']""")
# Wherever it stands: after `extends`, `include`, `import` or `from`, or in a view.
TEMPLATE_FOLDER = re.compile(r"""["'](\w+)/[\w/{}]*(?:\.html|\.txt|["'] ~)""")


def pages(patterns, namespace=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from pages(each.url_patterns, inner)
        else:
            yield f"{namespace}{each.name}", each.callback.__module__.partition(".")[0]


def sources():
    for path in (ROOT / "templates").rglob("*.*"):
        top, *rest = path.relative_to(ROOT / "templates").parts
        yield path, FOLDERS[top] if rest else "common"
    for layer in LAYERS:
        for path in (ROOT / layer).rglob("*"):
            if path.suffix in (".py", ".html") and "tests" not in path.relative_to(ROOT).parts:
                yield path, layer


def named_from_below(pattern, owners):
    return [
        (str(path.relative_to(ROOT)), name)
        for path, layer in sources()
        for name in pattern.findall(path.read_text(encoding="utf-8"))
        if HEIGHTS.get(owners.get(name), 0) > HEIGHTS[layer]
    ]


def test_no_layer_names_a_page_of_a_layer_above():
    assert named_from_below(PAGE, dict(pages(get_resolver().url_patterns))) == []


def test_no_layer_names_a_template_of_a_layer_above():
    assert named_from_below(TEMPLATE_FOLDER, FOLDERS) == []
