"""Who has understood what."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena.models import Game
from arena.web.teachers import game_view
from dashboard.reports.mistakes import commonest_mistakes
from dashboard.reports.pupils import counted_rounds
from dashboard.reports.understanding import Understanding
from pedagogy.grades.mastery import REVIEW_BELOW
from pedagogy.grades.scoring import HINT_LABELS


@game_view
def understanding(request: HttpRequest, game: Game) -> HttpResponse:
    known = Understanding(game)
    depths = known.hint_depths
    context = {
        "game": game,
        "has_rounds": bool(counted_rounds(game)),
        "known": known,
        "threshold": REVIEW_BELOW,
        "mistakes": commonest_mistakes(game, [each.key for each in known.outcomes]),
        "posed": depths.total(),
        "hint_use": [
            (label, sum(count for depth, count in depths.items() if depth >= level))
            for level, label in enumerate(HINT_LABELS, 1)
        ],
        "unaided": depths[0],
    }
    return render(request, "reports/understanding.html", context)


@game_view
def notion(request: HttpRequest, game: Game, key: str) -> HttpResponse:
    known = Understanding(game)
    if not (shown := next((each for each in known.notions if each.card.key == key), None)):
        raise Http404
    outcomes = [each for each in known.outcomes if key in known.situations[each.key].concepts]
    context = {
        "game": game,
        "notion": shown,
        "threshold": REVIEW_BELOW,
        "groups": [
            (_("À aider"), [pair for pair in shown.pupils if pair[1] < REVIEW_BELOW]),
            (
                _("Ont compris"),
                [pair for pair in reversed(shown.pupils) if pair[1] >= REVIEW_BELOW],
            ),
        ],
        "outcomes": outcomes,
        "mistakes": commonest_mistakes(game, [each.key for each in outcomes]),
        "prerequisites": [each for each in known.met if each.card.key in shown.card.prerequisites],
    }
    return render(request, "reports/notion.html", context)
