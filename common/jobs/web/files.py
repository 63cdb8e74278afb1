"""Serving a file that takes time: a page that shows progress, then the file, at one address."""

from collections.abc import Sequence
from hashlib import sha256
from http import HTTPStatus

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from common.documents.pdf import PDF, Document
from common.documents.slides import PPTX, Deck
from common.documents.word import DOCX, Block
from common.jobs.files import print_into_archive, print_page, write_editable, write_slides
from common.jobs.models import Job
from common.jobs.queue import Priority, require_file
from common.web.downloads import attachment


def waiting_page(request: HttpRequest, job: Job, title: str, back: str) -> HttpResponse:
    context = {"job": job, "title": title, "back": back}
    return render(request, "jobs/waiting.html", context, status=HTTPStatus.ACCEPTED)


def pdf_response(
    request: HttpRequest, document: Document, owner: Model, subject: object = "", *, back: str
) -> HttpResponse:
    """The text is read afresh each time and names the file's version, so no file is ever stale."""
    page = document.page
    subject = f"{document.template}:{subject}"
    job = require_file(print_page, owner, subject, version=_digest(page), arguments=page)
    return _printed(request, job, document, PDF, "pdf", back)


def archive_response(
    request: HttpRequest,
    parts: Sequence[Document | Deck],
    whole: Document,
    owner: Model,
    *,
    back: str,
) -> HttpResponse:
    """A ZIP file with a file for each of the `parts`. `whole` has their pages, for a browser."""
    pages = [
        (f"{slugify(part.title)}.pptx", part)
        if isinstance(part, Deck)
        else (f"{slugify(part.title)}.pdf", part.page)
        for part in parts
    ]
    job = require_file(
        print_into_archive,
        owner,
        whole.template,
        version=_digest(repr(pages)),
        priority=Priority.LONG,
        arguments=pages,
        steps=len(pages),
    )
    return _printed(request, job, whole, "application/zip", "zip", back)


def docx_response(
    request: HttpRequest,
    title: str,
    blocks: Sequence[Block],
    owner: Model,
    subject: object = "",
    *,
    back: str,
) -> HttpResponse:
    text = (title, blocks)
    job = require_file(write_editable, owner, subject, version=_digest(repr(text)), arguments=text)
    if not job.is_finished:
        return waiting_page(request, job, title, back)
    return attachment(bytes(job.content or b""), DOCX, title, "docx")


def pptx_response(
    request: HttpRequest, deck: Deck, owner: Model, subject: object = "", *, back: str
) -> HttpResponse:
    job = require_file(write_slides, owner, subject, version=_digest(repr(deck)), arguments=deck)
    if not job.is_finished:
        return waiting_page(request, job, deck.title, back)
    return attachment(bytes(job.content or b""), PPTX, deck.title, "pptx")


def _printed(
    request: HttpRequest, job: Job, document: Document, content_type: str, suffix: str, back: str
) -> HttpResponse:
    if not job.is_finished:
        return waiting_page(request, job, document.title, back)
    if job.content:
        return attachment(bytes(job.content), content_type, document.title, suffix)
    on_screen = {**document.context, "on_screen": True, "back": back}
    return render(request, document.template, on_screen)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
