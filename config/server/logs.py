"""Logs that hold no name and no secret."""

import logging
import traceback
from typing import Any


class DiscreetFormatter(logging.Formatter):
    """An address may hold a token, and an exception's message may quote what a user typed."""

    def format(self, record: logging.LogRecord) -> str:
        if request := getattr(record, "request", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "an address that names no page"
            status = getattr(record, "status_code", "")
            record = logging.makeLogRecord(record.__dict__)
            record.msg, record.args = "%s %s %s", (status, request.method, route)
        record.exc_text = None  # Another handler may have left the whole message there.
        return super().format(record)

    def formatException(self, info: Any) -> str:
        kind, _, trace = info
        frames = "".join(traceback.format_tb(trace))
        return f"Traceback (most recent call last):\n{frames}{kind.__module__}.{kind.__qualname__}"
