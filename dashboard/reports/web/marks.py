"""The mark book, its register and its files, and each pupil's trail beside their mark."""

from decimal import Decimal

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.teachers import game_view
from common.marking import told_in
from common.web.body_limits import MEGABYTE, body_limit
from common.web.downloads import XLSX, attachment
from dashboard.reports import mark_files
from dashboard.reports.joined_book import book_of
from dashboard.reports.marking import adjust_mark, rule_on_absences, set_scheme
from dashboard.reports.marks import Mark, MarkBook
from dashboard.reports.pupils import is_on_the_list, pupils_of
from dashboard.reports.templating import trails
from dashboard.reports.trail import trail_of
from dashboard.reports.web.forms import AdjustmentForm, SchemeForm
from dashboard.reports.web.publishing import publication_of
from dashboard.teacher.examples import title_of
from licensing.web.access import account_of

CSV = "text/csv; charset=utf-8"


@game_view
def marks(request: HttpRequest, game: Game) -> HttpResponse:
    book = book_of(account_of(request), game)
    situations = {
        key: format_html(
            "{} · {}",
            _("T%(number)s") % {"number": number},
            told_in(title_of(game, key), game.story_language),
        )
        for key, number in book.scripted.items()
    }
    form = SchemeForm(request.POST or None, book, situations)
    if is_preview := form.is_valid():
        chosen = form.chosen()
        if "preview" not in request.POST:
            set_scheme(game.pk, chosen.situations_share, chosen.unmarked, chosen.shares)
            messages.success(request, _("Barème enregistré."))
            return redirect("reports:marks", game.slug)
        book = book_of(account_of(request), game, chosen)
    kinds = mark_files.by_moodle_key(book)
    context = {
        "game": game,
        "book": book,
        "form": form,
        "is_preview": is_preview,
        "proposed": _proposed(book),
        "trail_of": {
            mark.reference: address
            for each in book.books
            for address in [trails(each.game)]
            for mark in each.marks
        },
        **publication_of(book),
        "column": mark_files.column(book),
        "moodle_files": [
            (kind, field, len(kinds[kind]))
            for kind, field in mark_files.MOODLE_KEYS.items()
            if kind in kinds
        ],
        "keyless": [mark.line.name for mark in kinds.get("", ())],
        "unlisted": [mark.line.name for mark in book.marks if not is_on_the_list(mark.line)],
        "unconfirmed": sum(
            not mark.line.seat.is_confirmed
            for mark in book.marks
            if mark.line.seat and mark.line.entry
        ),
    }
    return render(request, "reports/marks.html", context)


@body_limit(MEGABYTE)
@game_view
def register(request: HttpRequest, game: Game) -> HttpResponse:
    book = book_of(account_of(request), game)
    if request.method != "POST":
        return _register_page(request, book)
    shown = set(request.POST.get("shown", "").split())
    excused = set(" ".join(request.POST.getlist("excused")).split())
    rulings = {
        (mark.line.seat.pk, each.round_number): cell in excused
        for mark in book.marks
        for each in mark.rounds
        if mark.line.seat and ((cell := _cell(mark, each.round_number)) in excused or cell in shown)
    }
    with transaction.atomic():
        for each in book.books:
            rule_on_absences(each.game.pk, rulings)
    messages.success(request, _("Appel enregistré."))
    return redirect("reports:marks", game.slug)


@game_view
def workbook(request: HttpRequest, game: Game) -> HttpResponse:
    book = book_of(account_of(request), game)
    return attachment(mark_files.workbook(book), XLSX, _file_name(book), "xlsx")


@game_view
def french_csv(request: HttpRequest, game: Game) -> HttpResponse:
    book = book_of(account_of(request), game)
    return attachment(mark_files.plain_csv(book), CSV, _file_name(book), "csv")


@game_view
def moodle_csv(request: HttpRequest, game: Game, kind: str) -> HttpResponse:
    if kind not in mark_files.MOODLE_KEYS:
        raise Http404
    book = book_of(account_of(request), game)
    return attachment(mark_files.moodle_csv(book, kind), CSV, f"moodle {kind} {book.title}", "csv")


def _file_name(book: MarkBook) -> str:
    return _("notes %(game)s") % {"game": book.title}


def _register_page(request: HttpRequest, book: MarkBook) -> HttpResponse:
    rows = [
        (
            mark.line.name,
            [
                (_cell(mark, number), str(number), not came if excused is None else excused, came)
                for number, came, excused in mark.rounds
            ],
        )
        for mark in book.marks
    ]
    # A box left empty is a ruling only if it was on screen.
    shown = " ".join(cell[0] for _, cells in rows for cell in cells)
    context = {"game": book.game, "book": book, "rows": rows, "shown": shown}
    return render(request, "reports/register.html", context)


def _proposed(book: MarkBook) -> list[str]:
    return [
        _cell(mark, each.round_number)
        for mark in book.marks
        for each in mark.rounds
        if each.is_proposed
    ]


def _cell(mark: Mark, round_number: int) -> str:
    return f"{mark.reference}:{round_number}"


@game_view
def pupil(request: HttpRequest, game: Game, reference: str) -> HttpResponse:
    book = MarkBook(game)
    references = [mark.reference for mark in book.marks]
    if reference not in references:
        raise Http404
    index = references.index(reference)
    mark, following = book.marks[index], book.marks[index + 1 : index + 2]
    saved = mark.adjustment
    initial = {"points": saved.points or None, "override": saved.override, "comment": saved.comment}
    form = AdjustmentForm(request.POST or None, initial=initial)
    if form.is_valid():
        given = form.cleaned_data
        points = given["points"] or Decimal(0)
        adjust_mark(game.pk, mark.line, points, given["override"], given["comment"])
        messages.success(request, _("Note de %(line)s enregistrée.") % {"line": mark.line.name})
        shown = following[0] if following and "next" in request.POST else mark
        if shown.reference not in [line.reference for line in pupils_of(game)]:
            # A leaver with no mark left.
            return redirect("reports:marks", game.slug)
        return redirect("reports:trail", game.slug, shown.reference)
    context = {
        "game": game,
        "book": book,
        "mark": mark,
        "form": form,
        **publication_of(book),
        "previous": book.marks[index - 1] if index else None,
        "following": following[0] if following else None,
        "trail": trail_of(game, mark.line.seat) if mark.line.seat else [],
    }
    return render(request, "reports/pupil.html", context)
