"""From an uploaded table's bytes to its cells. The caller words what went wrong."""

import json
import subprocess
import sys

from charset_normalizer import from_bytes

from common.documents import workbook_reader

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls.

NumberedRows = list[tuple[int, list[str | float]]]


class UnreadableError(Exception):
    """Of another type, damaged, or locked by a password."""


class TooVastError(Exception):
    """Opening it took too much time or memory."""


def read_workbook(data: bytes) -> list[NumberedRows]:
    """The filled rows of each visible sheet."""
    command = [sys.executable, "-P", workbook_reader.__file__]
    try:
        reply = subprocess.run(command, input=data, capture_output=True, timeout=10, check=False)
    except subprocess.TimeoutExpired as error:
        raise TooVastError from error
    if reply.returncode == workbook_reader.UNREADABLE or b"panicked" in reply.stderr:
        raise UnreadableError
    if reply.returncode:  # It was stopped at one of its limits.
        raise TooVastError
    return list(json.loads(reply.stdout))


def read_text(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None or "\0" in (text := str(best)) or text.startswith("%PDF"):
        raise UnreadableError
    return text
