"""What the product covers of each programme, open to anyone."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from dashboard.programmes.catalogue import Programme, cards_of, playable_programmes
from dashboard.programmes.sequences import lessons_of
from dashboard.reports.worksheets.topics import TOPICS


def programme_or_404(key: str) -> Programme:
    if not (programme := playable_programmes().get(key)):
        raise Http404
    return programme


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    context = {"programmes": playable_programmes().values()}
    return render(request, "programmes/index.html", context)


@login_not_required
def programme_page(request: HttpRequest, key: str) -> HttpResponse:
    programme = programme_or_404(key)
    context = {
        "programme": programme,
        "lessons": lessons_of(programme),
        "cards_of": cards_of,
        "topics": TOPICS,
    }
    return render(request, "programmes/programme.html", context)
