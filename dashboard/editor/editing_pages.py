"""The pages on which a teacher changes a scenario."""

from math import inf
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.engine.market import season
from arena.engine.parameters import Segment
from arena.web.charts import Chart, Series, round_labels
from arena.web.refusals import refusal_as_message, refusal_in_form
from dashboard.editor import changes, library
from dashboard.editor.files import TEXT_FIELDS
from dashboard.editor.forms import DescriptionForm, RenamingForm
from dashboard.editor.inputs import unit_shown
from dashboard.editor.models import Variant
from dashboard.editor.pages import owned
from dashboard.editor.part_form import PartForm, fingerprint
from dashboard.editor.places import FaultError, Place
from dashboard.editor.value_checks import unit_of, written
from dashboard.editor.wording import book
from licensing.refusal import RefusedError

SAVED = "C’est enregistré."
SEASON_ROUNDS = 8


def describe(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    initial = {"title": variant.title, "summary": variant.summary}
    form = DescriptionForm(request.POST or None, initial=initial)
    if form.is_valid():
        Variant.objects.filter(pk=pk).update(**form.cleaned_data)
        messages.success(request, SAVED)
        return redirect("editor:variant", pk)
    context = {"variant": variant, "form": form, "title": "Nom et résumé", "action": "Enregistrer"}
    return render(request, "editor/short_form.html", context)


def rename(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    form = RenamingForm(request.POST or None)
    if form.is_valid():
        renaming = changes.Renaming(**form.cleaned_data)
        renamed = renaming.apply(Place.root(variant.parameters))
        with refusal_in_form(form):
            if not renaming.count:
                raise RefusedError("Ce mot ne figure dans aucun texte du scénario.")
            library.save(variant, renamed)
            summary = renaming.in_text(variant.summary)[: TEXT_FIELDS["summary"]]
            Variant.objects.filter(pk=pk).update(summary=summary)
            messages.success(request, f"Le mot est remplacé {renaming.count}\u00a0fois.")
            return redirect("editor:rename", pk)
    title, action = "Remplacer un mot partout", "Remplacer partout"
    context = {"variant": variant, "form": form, "title": title, "action": action}
    return render(request, "editor/short_form.html", context)


def edit(request: HttpRequest, pk: int, part: str, key: str | None = None) -> HttpResponse:
    variant = owned(request, pk)
    place = _child(Place.root(variant.parameters), part)
    if not place.is_shown:
        raise Http404
    if not place.shape.item or place.shape.item.kind != "record":
        if key:
            raise Http404
        return _form_page(request, variant, place, redirect("editor:variant", pk))
    back = redirect("editor:part", pk, part)
    if key:
        return _form_page(request, variant, _child(place, key), back)
    if request.method == "POST" and place.wording.grows:
        with refusal_as_message(request):
            return _add_or_remove(request, variant, place) or back
        return back
    context = {
        "variant": variant,
        "place": place,
        "entries": [(entry, _digest(entry)) for entry in _listed(place)],
        "drawn_from": fingerprint(place.value),
        "chart": _seasons(place) if part == "segments" else None,
    }
    return render(request, "editor/entries.html", context)


def _child(place: Place, key: str) -> Place:
    for child in place.children():
        if str(child.path[-1]) == key:
            return child
    raise Http404


def _form_page(
    request: HttpRequest, variant: Variant, place: Place, back: HttpResponse
) -> HttpResponse:
    form = PartForm(request.POST or None, place)
    if form.is_valid():
        with refusal_in_form(form):
            try:
                _check_unchanged(request, place)
                library.save(variant, place.replaced(form.value()))
            except FaultError as fault:
                form.blame(fault)
            else:
                messages.success(request, SAVED)
                return back
    context: dict[str, Any] = {
        "variant": variant,
        "place": place,
        "form": form,
        "back": back["Location"],
        "drawn_from": fingerprint(place.value),
        "facts": _facts(variant) if place.path[0] == "situations" else {},
    }
    return render(request, "editor/part.html", context)


def _facts(variant: Variant) -> dict[str, str]:
    return book().facts | book().trade_facts[variant.parameters.get("trade", "making")]


def _check_unchanged(request: HttpRequest, place: Place) -> None:
    if request.POST.get("drawn_from") != fingerprint(place.value):
        raise RefusedError(library.CHANGED_MEANWHILE)


def _add_or_remove(request: HttpRequest, variant: Variant, place: Place) -> HttpResponse | None:
    _check_unchanged(request, place)
    if key := request.POST.get("remove"):
        entry = _child(place, key)
        library.save(variant, changes.without(entry))
        messages.success(request, f"Vous avez retiré «\u00a0{entry.label}\u00a0».")
        return None
    scenario, twin = changes.with_twin(_child(place, request.POST.get("copy", "")))
    library.save(variant, scenario)
    messages.success(request, "La copie est ajoutée. Il reste à la modifier.")
    return redirect("editor:entry", variant.pk, place.path[0], twin)


def _listed(place: Place) -> list[Place]:
    """Situations come in the order of play, with the detected ones last."""
    if place.path[0] == "situations":
        return sorted(place.children(), key=lambda entry: entry.value.get("round") or inf)
    return list(place.children())


def _digest(entry: Place) -> str:
    """Its first figures, to tell one entry from another in a list."""
    if entry.path[0] == "story":
        return f"Tour {int(entry.path[-1]) + 1}"
    if entry.path[0] == "situations":
        number = entry.value.get("round")
        return f"Tour {number}" if number else "Posée quand sa condition est remplie"
    figures = [
        f"{each.label}\u00a0: {written(each.value, unit_of(each))}\u00a0{unit_shown(each)}".strip()
        for each in entry.children()
        if each.is_shown and each.value and type(each.value) in (int, float)
    ]
    return " · ".join([*entry.value.get("companies", ())[:1], *figures[:3]])


def _seasons(place: Place) -> Chart:
    series = [
        Series(segment.name, [season(segment, n) for n in range(1, SEASON_ROUNDS + 1)])
        for segment in map(Segment.model_validate, place.value.values())
    ]
    title = "Les saisons (100\u00a0: un tour ordinaire)"
    return Chart(title, "line", "index", round_labels(SEASON_ROUNDS), series)
