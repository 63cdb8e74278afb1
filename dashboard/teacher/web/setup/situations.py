"""Reading the situations beforehand, and skipping one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena.engine.inputs.dilemmas import Dilemma
from arena.models import Game
from arena.web.teachers import game_view
from arena.words.dilemmas import sequel_timing
from dashboard.teacher.examples import blanked, example_of
from pedagogy.cards import concepts, decision_models
from pedagogy.grades.scoring import RELEVANCE_LABELS
from pedagogy.situations.drawing import situations_of
from pedagogy.situations.options import situation_options, skip_situation


@game_view
def situations(request: HttpRequest, game: Game) -> HttpResponse:
    known = concepts()
    rows = [
        {
            "key": key,
            "round": each.round,
            "title": blanked(each.title),
            "offer": _offer(game, each.round),
            "concepts": [known[name].name for name in each.concepts if name in known],
            "is_skipped": key in situation_options(game).skipped_situations,
        }
        for key, each in sorted(
            situations_of(game).items(), key=lambda item: (item[1].round or 0, -item[1].priority)
        )
        if (each.round or 0) <= game.round_count
    ]
    groups = [
        (
            _("Au programme"),
            _("Toutes les équipes les rencontrent, et elles comptent dans la note."),
            [r for r in rows if r["round"]],
        ),
        (
            _("Selon les résultats"),
            _(
                "Une équipe les rencontre quand ses comptes s’y prêtent. Elles servent "
                "d’entraînement."
            ),
            [r for r in rows if not r["round"]],
        ),
    ]
    return render(request, "teacher/setup/situations.html", {"game": game, "groups": groups})


@game_view
def situation(request: HttpRequest, game: Game, key: str) -> HttpResponse:
    if not (written := situations_of(game).get(key)):
        raise Http404
    if request.method == "POST":
        skip_situation(game.pk, key, is_skipped="skip" in request.POST)
        return redirect("teacher:situations", game.slug)
    example, cards = example_of(game, key), decision_models()
    context = {
        "game": game,
        "key": key,
        "round": written.round,
        "offer": _offer(game, written.round),
        "sequel_timing": sequel_timing,
        "is_skipped": key in situation_options(game).skipped_situations,
        "example": example,
        "models": [
            (RELEVANCE_LABELS[relevance], cards[name].name, why)
            for relevance, name, why in example.models
        ],
    }
    return render(request, "teacher/setup/situation.html", context)


def _offer(game: Game, number: int | None) -> Dilemma | None:
    rules = game.economy_rules
    key = rules and number and rules.setup.dilemma_keys.get(number)
    return rules.economy.dilemmas[key] if rules and key else None
