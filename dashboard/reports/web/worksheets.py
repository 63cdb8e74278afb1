"""Worksheets from each team's own books, with their keys."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.teachers import game_view
from arena.web.visits import chosen_round
from common.documents.pdf import Document
from common.jobs.web.files import docx_response, pdf_response
from dashboard.reports.pupils import counted_rounds
from dashboard.reports.worksheets.outline import outline
from dashboard.reports.worksheets.sheets import Worksheets
from dashboard.reports.worksheets.topics import TOPICS
from pedagogy.exercises.words.titles import TITLES


@game_view
def topics(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, object] = {"game": game, "numbers": (rounds := counted_rounds(game))}
    if rounds:
        number, sheets = chosen_round(request, 1, rounds[-1]), Worksheets(game)
        offers = [
            {
                "key": key,
                "title": topic.title,
                "is_advanced": bool(game.economy_rules) and topic.level > game.level,
                "suits": sheets.suits(key, number),
                "contents": list({TITLES[p.exercise]: p for p in topic.parts_at(game.level)}),
            }
            for key, topic in TOPICS.items()
        ]
        context |= {"number": number, "offers": offers}
    return render(request, "reports/worksheets.html", context)


@game_view
def worksheet(request: HttpRequest, game: Game, topic: str, suffix: str) -> HttpResponse:
    if topic not in TOPICS or suffix not in ("pdf", "docx"):
        raise Http404
    if not (rounds := counted_rounds(game)):
        return redirect("reports:worksheets", game.slug)
    number, sheets = chosen_round(request, 1, rounds[-1]), Worksheets(game)
    back = reverse("reports:worksheets", args=[game.slug], query={"tour": number})
    if not sheets.suits(topic, number):
        messages.error(request, _("À ce tour, les comptes des équipes ne se prêtent pas au sujet."))
        return redirect(back)
    names = {"topic": TOPICS[topic].title, "number": number, "game": game}
    title = _("fiches %(topic)s tour %(number)s %(game)s") % names
    blocks, subject = outline(sheets.on(topic, number), topic, number), f"{topic}:{number}"
    if suffix == "docx":
        return docx_response(request, title, blocks, game, subject, back=back)
    document = Document(title, "reports/pdf/worksheets.html", {"title": title, "blocks": blocks})
    return pdf_response(request, document, game, subject, back=back)
