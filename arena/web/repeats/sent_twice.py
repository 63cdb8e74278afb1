"""A form sent twice does its work once, and both requests get the first one's answer.

That covers a double click, a reload and a retry, for every form, with no code in its view.
"""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.web.middleware import OUTAGES, unavailable
from arena.web.repeats.receipts import Sending

log = logging.getLogger(__name__)

# How a page marks a form's refusal. Nobody's text can imitate it, since « > » is escaped.
REFUSAL_MARK = b" data-refusal>"

_View = TypeVar("_View", bound=Callable[..., HttpResponse])


def repeatable(view: _View) -> _View:
    """For a view on the busy path whose own rules ignore a repeat: it saves a receipt's queries."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


class WriteWatcher:
    """Watches a request's queries, to learn whether it changed anything."""

    def __init__(self) -> None:
        self.sending: Sending | None = None  # Once this request holds the receipt.
        self.has_written = False

    def __call__(self, execute: Callable[..., Any], sql: str, *others: Any) -> Any:
        if self.sending and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            # Counting a failure, which throttles do in the cache, is not the form's work.
            self.has_written |= str(settings.CACHES["default"]["LOCATION"]) not in sql
        return execute(sql, *others)

    def finish(self, response: HttpResponse) -> None:
        """A form that was refused, or only fetched a file, leaves no receipt."""
        if not self.sending:
            return
        # Sending a mail writes nothing, and answers 202.
        has_worked = self.has_written or response.status_code == HTTPStatus.ACCEPTED
        is_page = not response.streaming and "html" in response.get("Content-Type", "html")
        try:
            if has_worked and is_page and not _is_refusal(response):
                self.sending.record(response)
            else:
                self.sending.release()
        except OUTAGES as error:  # The answer is right all the same.
            log.error("a form's receipt was left open: %s", error)


def _is_refusal(page: HttpResponse) -> bool:
    """Its request may have written all the same, such as a session's time of last use."""
    return page.status_code >= HTTPStatus.BAD_REQUEST or REFUSAL_MARK in page.content


class SentTwiceMiddleware:
    """Above sessions and messages, whose cookies belong to the answer that it repeats."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        if request.method != "POST":
            return self.get_response(request)
        request.work = work = WriteWatcher()
        with connection.execute_wrapper(work):
            response = self.get_response(request)
        work.finish(response)
        return response

    def process_view(self, request: Any, view: Any, *arguments: Any) -> HttpResponse | None:
        is_exempt = request.method != "POST" or getattr(view, "is_repeatable", False)
        if is_exempt or "csrfmiddlewaretoken" not in request.POST:
            return None
        sending = Sending(request)
        try:
            earlier = sending.claim()
        except OUTAGES as error:  # `process_exception` only hears from views.
            return unavailable(error)
        if earlier is None:
            request.work.sending = sending
            return None
        if not earlier.is_done:
            return render(request, "still_working.html", status=503)
        return sending.answer_in(earlier) or render(request, "already_sent.html", status=409)
