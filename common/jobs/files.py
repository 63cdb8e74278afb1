"""The steps that make files. A file is kept a short while, for whoever asks for the same one."""

from collections.abc import Callable
from io import BytesIO
from typing import TypeVar
from zipfile import ZipFile

from django.db.models import Model
from django.db.models.signals import post_delete

from common.documents.pdf import can_write_pdf, write_pdf
from common.documents.slides import Deck, write_pptx
from common.documents.word import Block, write_docx
from common.jobs.models import Job
from common.jobs.queue import cancel_jobs

M = TypeVar("M", bound=Model)

UNPRINTABLE = b""  # In place of a file, where Pango is missing.


def print_page(job: Job) -> bytes:
    return write_pdf(job.arguments) if can_write_pdf() else UNPRINTABLE


def print_into_archive(job: Job) -> bytes:
    if not can_write_pdf():
        return UNPRINTABLE
    name, part = job.arguments[job.done]
    content = (
        write_pdf(part) if isinstance(part, str) else write_pptx(Deck.stored(part), job.language)
    )
    file = BytesIO(job.content or b"")
    with ZipFile(file, "a") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def write_editable(job: Job) -> bytes:
    title, blocks = job.arguments
    return write_docx(title, job.language, (Block(*each) for each in blocks))


def write_slides(job: Job) -> bytes:
    return write_pptx(Deck.stored(job.arguments), job.language)


def discard_files(owner: Model) -> None:
    cancel_jobs(owner, print_page, print_into_archive, write_editable, write_slides)


def discard_files_with(model: type[M], owner_of: Callable[[M], Model]) -> None:
    """A row of `model` may be named in its owner's files, which must not outlive it."""

    def discard(instance: M, **signal: object) -> None:
        discard_files(owner_of(instance))

    post_delete.connect(discard, model, weak=False)
