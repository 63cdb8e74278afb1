"""A list that can grow without bound, searched by name and shown a page at a time."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from common.names import folded, in_any_order, name_contains

PAGE_SIZE = 20
LONGEST_SEARCH = 80


def listing(request: HttpRequest, rows: QuerySet[Any] | list[Any]) -> dict[str, Any]:
    """The context of components/listing.html. A query's rows have a `folded_name`; a list's, a
    `name`."""
    typed = request.GET.get("nom", "")[:LONGEST_SEARCH]
    if isinstance(rows, list):
        words = in_any_order(typed)
        rows = [row for row in rows if all(word in folded(row.name) for word in words)]
    else:
        rows = rows.filter(name_contains(typed))
    pages = Paginator(rows, PAGE_SIZE)
    return {"typed": typed, "page": pages.get_page(request.GET.get("page"))}
