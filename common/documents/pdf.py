"""Tagged PDFs from pages that extend pdf/base.html."""

import logging
import threading
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string

log = logging.getLogger(__name__)

PDF = "application/pdf"

_kept = threading.local()  # Loading the fonts takes 15 ms, and Pango's are not for two threads.


@cache
def can_write_pdf() -> bool:
    """Importing WeasyPrint takes a second, so it is left until the first PDF."""
    try:
        import_module("weasyprint")
    except OSError as error:
        log.warning("Pango is missing, so documents are served as pages to print: %s", error)
        return False
    return True


def write_pdf(page: str) -> bytes:
    from weasyprint import HTML, URLFetcher

    if not hasattr(_kept, "fonts"):
        _kept.fonts = _load_fonts()
    document = HTML(
        string=page,
        url_fetcher=URLFetcher(allowed_protocols={"data"}),  # No file and no network, ever.
    )
    return bytes(document.write_pdf(font_config=_kept.fonts, pdf_tags=True))


def _load_fonts() -> Any:
    """The system's, and Inter."""
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration

    fonts, folder = FontConfiguration(), settings.RESOURCES_DIR / "static/fonts"
    for name, weight in (("regular", 400), ("bold", 700)):
        source = (folder / f"inter-{name}.woff2").as_uri()
        face = f'font-family: Inter; font-weight: {weight}; src: url("{source}")'
        CSS(string=f"@font-face {{ {face} }}", font_config=fonts)
    return fonts


class Document(NamedTuple):
    title: str
    template: str  # It extends pdf/base.html.
    context: dict[str, Any]

    @property
    def page(self) -> str:
        return render_to_string(self.template, self.context)
