"""A list that can grow without bound, searched by name and shown a page at a time."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from common.names import NameSearch

PAGE_SIZE = 20


def listing(request: HttpRequest, rows: QuerySet[Any] | list[Any]) -> dict[str, Any]:
    """The context of components/listing.html. A query's rows have a `folded_name`; a list's, a
    `name`."""
    search = NameSearch(request.GET.get("nom", ""))
    if isinstance(rows, list):
        rows = [row for row in rows if search.finds(row.name)]
    else:
        rows = rows.filter(search.condition())
    pages = Paginator(rows, PAGE_SIZE)
    return {"typed": search.typed, "page": pages.get_page(request.GET.get("page"))}
