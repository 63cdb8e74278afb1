"""A list that can grow without bound, searched by name and shown a page at a time."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from licensing.names import bearing

PAGE_SIZE = 20
LONGEST_SEARCH = 80


def listing(request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
    """The context of components/listing.html. The rows have a `folded_name`."""
    typed = request.GET.get("nom", "")[:LONGEST_SEARCH]
    pages = Paginator(rows.filter(bearing(typed)), PAGE_SIZE)
    return {"typed": typed, "page": pages.get_page(request.GET.get("page"))}
