"""A lesson and its summary. They tell what later rounds bring, so they are for staff alone."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.teachers import game_view
from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from dashboard.programmes.sequences import Lesson, left_out, lessons_of, sequence_of
from dashboard.programmes.web.coverage import programme_or_404
from dashboard.reports.worksheets.topics import TOPICS
from licensing.web.access import account_of


def lesson_page(request: HttpRequest, key: str, number: int) -> HttpResponse:
    context = _context(lessons_of(programme_or_404(key)), number)
    return render(request, "programmes/lesson.html", context | {"game": None})


@game_view
def in_game(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    context = _context(sequence_of(game), number)
    context |= {"game": game, "left_out": left_out(game, context["lesson"])}
    return render(request, "programmes/lesson.html", context)


def summary(request: HttpRequest, key: str, number: int) -> HttpResponse:
    document = summary_of(_numbered(lessons_of(programme_or_404(key)), number))
    back = reverse("programmes:lesson", args=[key, number])
    return pdf_response(request, document, account_of(request), f"{key}:{number}", back=back)


def summary_of(lesson: Lesson) -> Document:
    names = {"programme": lesson.programme.title, "number": lesson.number}
    title = _("synthèse %(programme)s séance %(number)s") % names
    return Document(title, "programmes/summary.html", {"lesson": lesson})


def _context(lessons: list[Lesson], number: int) -> dict[str, Any]:
    lesson = _numbered(lessons, number)
    return {"lesson": lesson, "lessons": lessons, "topic": TOPICS.get(lesson.text.worksheet or "")}


def _numbered(lessons: list[Lesson], number: int) -> Lesson:
    if not 1 <= number <= len(lessons):
        raise Http404
    return lessons[number - 1]
