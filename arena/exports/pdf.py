"""Tagged PDFs from templates that extend pdf/base.html."""

import threading
from collections.abc import Mapping
from typing import Any

from django.template.loader import render_to_string

PDF = "application/pdf"

_kept = threading.local()  # Loading the fonts takes 15 ms, and Pango's are not for two threads.


def write_pdf(template: str, context: Mapping[str, Any]) -> bytes:
    # Importing it takes a second, and needs Pango: neither should delay the server's start.
    from weasyprint import HTML, URLFetcher
    from weasyprint.text.fonts import FontConfiguration

    if not hasattr(_kept, "fonts"):
        _kept.fonts = FontConfiguration()
    page = HTML(
        string=render_to_string(template, dict(context)),
        url_fetcher=URLFetcher(allowed_protocols={"data"}),  # No file and no network, ever.
    )
    return bytes(page.write_pdf(font_config=_kept.fonts, pdf_tags=True))
