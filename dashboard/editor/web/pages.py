"""A teacher's scenarios: finding, testing, sharing and exchanging them."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from arena.games.offers import offers_to
from arena.scenarios.calibration.games import ROUNDS
from arena.scenarios.grammar import CONTENT_LANGUAGES
from arena.scenarios.nouns import declared_noun
from arena.scenarios.translations import TRANSLATIONS, languages_of
from common.languages import reader_locale
from common.web.body_limits import body_limit
from common.web.downloads import attachment
from common.web.refusals import refusal_as_message, refusal_in_form
from dashboard.editor import files, library
from dashboard.editor.edits.rescaling import price_left_behind
from dashboard.editor.models import Trial, Variant
from dashboard.editor.structure.places import Place
from dashboard.editor.structure.texts import stale_variants
from dashboard.editor.structure.wording import book
from dashboard.editor.trials import running, verdicts
from dashboard.editor.web.forms import ScenarioFileForm, TrialForm
from licensing.web.access import account_of


def seen(request: HttpRequest, pk: int) -> Variant:
    return get_object_or_404(library.visible_to(account_of(request)), pk=pk)


def owned(request: HttpRequest, pk: int) -> Variant:
    teacher = account_of(request)
    return get_object_or_404(library.visible_to(teacher), pk=pk, owner=teacher)


def language_name(code: str) -> str:
    return str(reader_locale().languages[code])


@body_limit(files.MAX_BYTES)
def shelf(request: HttpRequest) -> HttpResponse:
    teacher = account_of(request)
    form = (
        ScenarioFileForm(request.POST, request.FILES)
        if request.method == "POST"
        else ScenarioFileForm()
    )
    if form.is_valid():
        with refusal_in_form(form, "file"):
            data = form.cleaned_data["file"].read(files.MAX_BYTES + 1)
            variant = library.import_file(data, teacher)
            messages.success(
                request, _("Le scénario est importé. Testez-le avant de le faire jouer.")
            )
            return redirect("editor:variant", variant.pk)
    listed = library.visible_to(teacher).defer("parameters").select_related("owner")
    context = {
        "form": form,
        "own": [each for each in listed if each.owner == teacher],
        "shared": [each for each in listed if each.owner != teacher],
        "originals": library.editable_scenarios().values(),
    }
    return render(request, "editor/shelf.html", context)


@require_POST
def copy(request: HttpRequest) -> HttpResponse:
    teacher = account_of(request)
    with refusal_as_message(request):
        if offer := offers_to(teacher).get(request.POST.get("source", "")):
            variant = library.copy(offer, teacher)
            messages.success(request, _("Voici votre copie. L’original ne change pas."))
            return redirect("editor:variant", variant.pk)
        messages.error(request, _("Ce scénario n’est plus disponible."))
    return redirect("editor:shelf")


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    variant = seen(request, pk)
    root, original = Place.root(variant.parameters), variant.original
    shown = [part.path[0] for part in root.children() if part.value and part.is_shown]
    shown.append("dilemmas")  # A copy that has no offer can be given one.
    chapters = [
        (chapter.title, [(part, part.value != original.get(key)) for key, part in parts])
        for chapter in book().chapters
        if (parts := [(key, root.child(key)) for key in chapter.parts if key in shown])
    ]
    whole, begun = languages_of(variant.parameters), variant.parameters.get(TRANSLATIONS, {})
    context = _trial_context(request, variant) | {
        "chapters": chapters,
        "lacks_worlds": original.get("worlds") and not variant.parameters.get("worlds"),
        "has_noun": declared_noun(variant.parameters),
        "stale": stale_variants(variant.parameters, variant.base),
        "own_language": language_name(variant.language),
        "other_languages": [
            (code, language_name(code), code in whole, code in begun)
            for code in CONTENT_LANGUAGES
            if code != variant.language
        ],
    }
    return render(request, "editor/overview.html", context)


def trial(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        return render(request, "editor/trial.html", _trial_context(request, seen(request, pk)))
    variant = owned(request, pk)
    if (form := TrialForm(request.POST, variant)).is_valid():
        running.start(variant, **form.cleaned_data)
    return redirect("editor:trial", pk)


def _trial_context(request: HttpRequest, variant: Variant) -> dict[str, Any]:
    last: Trial | None = getattr(variant, "trial", None)
    job = running.running_job(variant)
    results = running.results_of(last, variant) if last and last.is_done else []
    return {
        "variant": variant,
        "is_owner": variant.owner == request.user,
        "left_behind": price_left_behind(variant.parameters, variant.original),
        "form": TrialForm(None, variant),
        "trial": last,
        "is_running": job is not None,
        "job": job,
        "is_outdated": last and last.revision != variant.revision,
        "verdicts": results and verdicts.verdicts(results),
        "charts": results and verdicts.charts(results),
        "ranking": sorted(results, key=lambda each: -each.ipg),
        "method": {"games": running.GAMES, "rounds": ROUNDS, "rivals": running.RIVALS},
    }


@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    with refusal_as_message(request):
        library.share(variant, is_shared="stop" not in request.POST)
    return redirect("editor:variant", pk)


def export(request: HttpRequest, pk: int) -> HttpResponse:
    variant = seen(request, pk)
    content = library.export_file(variant)
    return attachment(
        content, "application/json", _("scénario %(scenario)s") % {"scenario": variant}, "json"
    )


@require_POST
def erase(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    variant.delete()
    messages.success(
        request, _("Le scénario «\u00a0%(scenario)s\u00a0» est supprimé.") % {"scenario": variant}
    )
    return redirect("editor:shelf")
