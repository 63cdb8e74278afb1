"""An episode's pages: its opening, each decision, its review and its accounts."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from arena.economy.results.indicators import shown_change
from arena.engine.accounting.statements import STATEMENTS
from arena.words.statements import caption
from common.web.htmx import htmx_of
from common.web.refusals import refusal_as_message
from pedagogy.episodes import library, plays, review
from pedagogy.episodes.models import Manager, Play
from pedagogy.episodes.record import WON_FROM, PlayRecord, ReadSource
from pedagogy.episodes.replays import BAD_DRAWS, DRAWS
from pedagogy.episodes.script import DECISIONS, Episode
from pedagogy.episodes.skills import decisive_sources
from pedagogy.episodes.web.access import manager_view

FIGURES = {
    "revenue": (_("Chiffre d’affaires"), "euros"),
    "result": (_("Résultat avant impôt"), "euros"),
    "net_cash": (_("Trésorerie nette"), "euros"),
    "sold": (_("Volume vendu"), "count"),
    "morale": (_("Moral (normal\u00a0: 100)"), "index"),
    "quality": (_("Réputation (normale\u00a0: 100)"), "index"),
    "receivables": (_("Créances clients"), "euros"),
    "utilisation": (_("Charge de l’atelier"), "percent"),
}
SHOWN_STATEMENTS = ("resultat", "bilan", "tresorerie")


@manager_view
def episode(request: HttpRequest, manager: Manager, key: str) -> HttpResponse:
    play = plays.latest_play(manager, key)
    if play and not play.is_finished:
        return render(request, "episodes/decision.html", _decision(play))
    if key not in library.episodes():
        raise Http404
    if request.method == "POST":
        plays.start_play(manager, key)
        return redirect("episodes:episode", key)
    context = {"manager": manager, "episode": library.episodes()[key], "is_practice": bool(play)}
    return render(request, "episodes/opening.html", context)


@require_POST
@manager_view
def consult(
    request: HttpRequest, manager: Manager, pk: int, index: int, place: int
) -> HttpResponse:
    play = get_object_or_404(manager.plays, pk=pk)
    with refusal_as_message(request):
        plays.consult_source(play, ReadSource(index, place))
        if play.decided != index:  # Another device has moved on.
            return redirect(_address(play))
        if htmx_of(request):
            context = _decision(play) | {"just_read": place}
            return render(request, "episodes/sources.html", context)
        return redirect(f"{_address(play)}#sources")
    return redirect(_address(play))


@require_POST
@manager_view
def decide(request: HttpRequest, manager: Manager, pk: int, index: int) -> HttpResponse:
    play = get_object_or_404(manager.plays, pk=pk)
    with refusal_as_message(request):
        plays.decide(play, index, request.POST.get("choice", ""))
    return redirect(_address(play))


@manager_view
def play_review(request: HttpRequest, manager: Manager, pk: int) -> HttpResponse:
    play = get_object_or_404(manager.plays, pk=pk)
    if not play.is_finished:
        return redirect(_address(play))
    story, record = play.episode, PlayRecord.model_validate(play.record)
    decisive = decisive_sources(story)
    context = {
        "manager": manager,
        "play": play,
        "episode": story,
        "record": record,
        "span": review.span_name(story),
        "closing_cash": record.periods[-1].figures["net_cash"],
        "decisive_read": sum(each in record.readings for each in decisive),
        "decisive_count": len(decisive),
        "epilogue": review.epilogue(story, record),
        "reviews": review.decision_reviews(story, record),
        "rules": {"draws": DRAWS, "bad_draws": BAD_DRAWS, "won_from": WON_FROM},
    }
    return render(request, "episodes/review.html", context)


@manager_view
def books(request: HttpRequest, manager: Manager, pk: int) -> HttpResponse:
    play = get_object_or_404(manager.plays, pk=pk)
    periods = PlayRecord.model_validate(play.record).periods
    accounts = [period.accounts for period in reversed(periods)]
    tables = []
    for statement in (each for each in STATEMENTS if each.key in SHOWN_STATEMENTS):
        sections = []
        for section in statement.sections:
            rows = [(each, list(map(each.amount, accounts))) for each in section.figures]
            sections.append((caption(section), [row for row in rows if any(row[1])]))
        tables.append((caption(statement), sections))
    context = {
        "manager": manager,
        "episode": play.episode,
        "back": _address(play),
        "columns": [review.period_name(play.episode, n) for n in reversed(range(len(periods)))],
        "tables": tables,
    }
    return render(request, "episodes/books.html", context)


def _address(play: Play) -> str:
    if play.is_finished:
        return reverse("episodes:review", args=[play.pk])
    return reverse("episodes:episode", args=[play.key])


def _decision(play: Play) -> dict[str, Any]:
    story, record, index = play.episode, PlayRecord.model_validate(play.record), play.decided
    decision, left = story.decisions[index], plays.hours_left(story, record)
    return {
        "manager": play.manager,
        "play": play,
        "episode": story,
        "index": index,
        "steps": range(DECISIONS),
        "decision": decision,
        "record": record,
        "period": review.period_name(story, index + 1),
        "last_period": review.period_name(story, index),
        "last_choice": index and story.decisions[index - 1].options[record.steps[-1].choice].label,
        "news": record.periods[-1].told(story).values(),
        "cards": _cards(story, record),
        "hours_left": left,
        "just_read": None,
        "sources": [
            (source, ReadSource(index, place) in record.readings)
            for place, source in enumerate(decision.sources)
        ],
        "earlier": [
            story.decisions[each.decision].sources[each.source]
            for each in record.readings
            if each.decision < index
        ],
    }


def _cards(story: Episode, record: PlayRecord) -> list[dict[str, Any]]:
    *before, now = (period.figures for period in record.periods[-2:])
    cards = []
    for key in ("revenue", "result", "net_cash", story.gauge):
        label, unit = FIGURES[key]
        change = shown_change(now[key], before[0][key], unit) if before else None
        card = {"label": str(label), "unit": unit, "value": now[key], "change": change}
        cards.append(card | {"tone": "muted", "spark": "", "meaning": ""})
    return cards
