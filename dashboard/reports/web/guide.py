from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.scenarios.registry import enabled_scenarios
from dashboard.editor.library import editable_scenarios
from dashboard.reports.lesson_plans import ROUNDS_IN_TWO_HOURS, guide_to
from dashboard.reports.models import Scheme


def guide(request: HttpRequest) -> HttpResponse:
    if not (scenarios := enabled_scenarios()):
        raise Http404
    manifest = scenarios.get(request.GET.get("scenario", "")) or next(iter(scenarios.values()))
    names = guide_to(manifest.key, 1).level_names
    levels = {str(number): name for number, name in enumerate(names, 1)}
    level = asked if (asked := request.GET.get("niveau", "")) in levels else "1"
    context = {
        "scenarios": scenarios.values(),
        "manifest": manifest,
        "levels": levels,
        "level": level,
        "guide": guide_to(manifest.key, int(level)),
        "long_rounds": ROUNDS_IN_TWO_HOURS,
        "is_editable": manifest.key in editable_scenarios(),
        "scheme": Scheme(),
        "defaults": [
            (each.label, next(iter(each.options.values())))
            for each in manifest.choices
            if not each.is_folded
        ],
    }
    return render(request, "reports/guide.html", context)
