"""Serving a .docx, as `files.py` serves a PDF."""

from collections.abc import Sequence
from hashlib import sha256

from django.db.models import Model
from django.http import HttpRequest, HttpResponse

from common.documents.word import DOCX, Block
from common.jobs.files import write_editable
from common.jobs.queue import require_job
from common.jobs.web.files import waiting_page
from common.languages import language
from common.web.downloads import attachment


def docx_response(
    request: HttpRequest,
    title: str,
    blocks: Sequence[Block],
    owner: Model,
    subject: object = "",
    *,
    back: str,
) -> HttpResponse:
    text = (title, language(), blocks)
    version = sha256(repr(text).encode()).hexdigest()
    job = require_job(write_editable, owner, subject, version=version, arguments=text)
    if not job.is_finished:
        return waiting_page(request, job, title, back)
    return attachment(bytes(job.content or b""), DOCX, title, "docx")
