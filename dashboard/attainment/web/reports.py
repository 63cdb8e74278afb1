from datetime import date
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena.games.seminars import markets_of
from arena.models import Game, Seat
from arena.web.teachers import game_view
from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from dashboard.attainment import entry_test
from dashboard.attainment.goals import report_on
from licensing.models import Institution
from licensing.web.access import org_view
from pedagogy.grades.mastery import REVIEW_BELOW

FIRST_MONTH = 8  # Of a school year.


@game_view
def of_class(request: HttpRequest, game: Game) -> HttpResponse:
    games = Game.objects.filter(pk__in=[market.pk for market in markets_of(game)])
    context = _report(games, game.seminar.title if game.seminar else game.title)
    if "pdf" in request.GET:
        return _printed(request, game, context)
    if game.teacher_options.get(entry_test.SWITCH):
        seats = Seat.objects.filter(game__in=games, status=Seat.Status.ACTIVE)
        context["entry"] = {
            "is_open": entry_test.is_open(game),
            "seats": seats.count(),
            "begun": seats.filter(entry_answers__isnull=False).distinct().count(),
            "questions": [
                entry_test.version_for(game, None, each).posed.question
                for each in entry_test.questions_of(game)
            ],
        }
    return render(request, "attainment/class.html", {"game": game, **context})


@org_view
def of_institution(request: HttpRequest, institution: Institution) -> HttpResponse:
    games = Game.objects.filter(teacher__institution=institution, is_solo=False)
    opened = {pk: _school_year(at) for pk, at in games.values_list("pk", "created_at")}
    years, subject = sorted(set(opened.values())), institution.name
    if (year := request.GET.get("annee")) in years:
        games = games.filter(pk__in=[pk for pk in opened if opened[pk] == year])
        subject = f"{subject}, {year}"
    context = _report(games, subject) | {"years": years, "year": year if year in years else ""}
    if "pdf" in request.GET:
        return _printed(request, institution, context)
    return render(request, "attainment/institution.html", context)


def _school_year(day: date) -> str:
    first = day.year - (day.month < FIRST_MONTH)
    return f"{first}-{first + 1}"


def _report(games: QuerySet[Game], subject: str) -> dict[str, Any]:
    return {"report": report_on(games), "subject": subject, "threshold": REVIEW_BELOW}


def _printed(request: HttpRequest, owner: Model, context: dict[str, Any]) -> HttpResponse:
    title = _("atteinte des objectifs %(subject)s") % {"subject": context["subject"]}
    document = Document(title, "attainment/printed.html", context)
    return pdf_response(request, document, owner, context.get("year", ""), back=request.path)
