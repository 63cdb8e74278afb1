"""Serves htmx and Plotly from their installed packages, and nothing else that those ship."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage

SCRIPTS = {
    "htmx-2.min.js": ("django_htmx", "static/django_htmx"),
    "plotly.min.js": ("plotly", "package_data"),
}


def _folder(script: str) -> Path:
    package, subfolder = SCRIPTS[script]
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent / subfolder


class VendorScriptFinder(BaseFinder):
    def find(self, path: str, find_all: bool = False) -> Any:
        if path not in SCRIPTS:
            return []
        found = str(_folder(path) / path)
        return [found] if find_all else found

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        for script in SCRIPTS:
            yield script, FileSystemStorage(_folder(script))
