"""A manager's own pages: the list of episodes and the private profile."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.web.joining.addresses import join_address
from arena.web.sign_in.identity import handed_code
from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from pedagogy.episodes import library
from pedagogy.episodes.models import Manager
from pedagogy.episodes.record import PlayRecord
from pedagogy.episodes.review import RULINGS, decision_reviews, span_name
from pedagogy.episodes.script import DECISIONS
from pedagogy.episodes.skills import standings
from pedagogy.episodes.web import access, arrival


@partial(access.manager_view, stranger=arrival.welcome)
def home(request: HttpRequest, manager: Manager) -> HttpResponse:
    plays = {(play.key, play.is_first): play for play in manager.plays.defer("moment")}
    cards = []
    for key, episode in library.episodes().items():
        first, practice = plays.get((key, True)), plays.get((key, False))
        cards.append(
            {
                "key": key,
                "episode": episode,
                "first": first,
                "record": PlayRecord.model_validate(first.record) if first else None,
                "is_practising": practice and not practice.is_finished,
            }
        )
    context = {
        "manager": manager,
        "cards": cards,
        "code": handed_code(request, manager),
        "join_address": join_address(request),
    }
    return render(request, "episodes/home.html", context)


@access.manager_view
def profile(request: HttpRequest, manager: Manager) -> HttpResponse:
    return render(request, "episodes/profile.html", _profile(manager))


@access.manager_view
def profile_pdf(request: HttpRequest, manager: Manager) -> HttpResponse:
    document = Document(_("profil de décision"), "episodes/profile_pdf.html", _profile(manager))
    return pdf_response(request, document, manager, back=reverse("episodes:profile"))


def _profile(manager: Manager) -> dict[str, Any]:
    finished = manager.plays.filter(is_first=True, decided=DECISIONS).order_by("pk")
    plays = [(play.pk, play.episode, PlayRecord.model_validate(play.record)) for play in finished]
    skills = list(standings((episode, record) for _, episode, record in plays).values())
    verdicts = [step.judgement.verdict for *_, record in plays for step in record.steps]
    weakest = min(skills, key=lambda standing: standing.score, default=None)
    return {
        "manager": manager,
        "standings": skills,
        "weakest": weakest if weakest and weakest.score < 1 else None,
        "verdicts": [(ruling, verdicts.count(key)) for key, ruling in RULINGS.items()],
        "plays": [
            {
                "pk": pk,
                "episode": episode,
                "record": record,
                "span": span_name(episode),
                "reviews": decision_reviews(episode, record),
            }
            for pk, episode, record in plays
        ],
    }
