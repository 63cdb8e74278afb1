"""Tagged PDFs from templates that extend pdf/base.html."""

from collections.abc import Mapping
from typing import Any

from django.template.loader import render_to_string

PDF = "application/pdf"


def write_pdf(template: str, context: Mapping[str, Any]) -> bytes:
    # Importing it takes a second, and needs Pango: neither should delay the server's start.
    from weasyprint import HTML, URLFetcher

    page = HTML(
        string=render_to_string(template, dict(context)),
        url_fetcher=URLFetcher(allowed_protocols={"data"}),  # No file and no network, ever.
    )
    return bytes(page.write_pdf(pdf_tags=True))
