"""The pages on which a teacher gives a scenario another language."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena.scenarios.grammar import CONTENT_LANGUAGES, grammar_of
from arena.scenarios.translations import (
    TRANSLATIONS,
    Catalogue,
    languages_of,
    rewritten_in,
    text_ids,
)
from common.marking import told_in
from common.refusals import RefusedError
from common.web.body_limits import MEGABYTE, body_limit
from common.web.refusals import refusal_as_message, refusal_in_form
from dashboard.editor import library, translating
from dashboard.editor.checks.value_checks import LONGEST_LINE
from dashboard.editor.models import Variant
from dashboard.editor.structure.places import FaultError, Place
from dashboard.editor.structure.situation_sets import audience_of
from dashboard.editor.structure.texts import entries_of
from dashboard.editor.web.editing_pages import SAVED
from dashboard.editor.web.inputs import TextField
from dashboard.editor.web.pages import language_name, owned
from dashboard.editor.web.part_form import fingerprint


class TranslationForm(forms.Form):
    """A field for each text of an entry, named by the text's id."""

    def __init__(self, data: Any, entry: Place, catalogue: Catalogue, language: str) -> None:
        super().__init__(data)
        self.places = _texts_of(entry)
        self.to_review = set()
        for key, place in self.places.items():
            told = catalogue.get(key, {})
            if not isinstance(told, str):
                told = told.get("former", "")
                self.to_review.add(key)
            rows = 1 + len(place.value) // LONGEST_LINE * 2 + place.value.count("\n")
            self.fields[key] = TextField(
                label=_label_of(place, entry),
                required=False,
                initial=told,
                widget=forms.Textarea({"lang": language, "rows": rows + 1}),
            )

    def blame(self, fault: FaultError) -> None:
        key = next((key for key, each in self.places.items() if each.path == fault.path), None)
        self.add_error(key, fault.cause if key else str(fault))


def contents(request: HttpRequest, pk: int, language: str) -> HttpResponse:
    variant = _to_translate(request, pk, language)
    scenario = variant.parameters
    if request.method == "POST":
        with refusal_as_message(request):
            if "remove" in request.POST:
                library.save_languages(variant, translating.without_translation(scenario, language))
            elif "swap" in request.POST:
                library.save_languages(variant, rewritten_in(scenario, language))
            else:
                told = translating.with_translation(scenario, variant.base, language, {})
                library.save_languages(variant, told)
            messages.success(request, SAVED)
        return redirect("editor:variant", pk)
    catalogue = translating.catalogue_for(scenario, variant.base, language, scenario)
    awaited = {key for key, told in catalogue.items() if not isinstance(told, str)}
    parts = [
        (_title_of(part), entries)
        for part in Place.root(scenario).children()
        if (
            entries := [
                (entry, _title_of(entry), _count_awaited(entry, awaited))
                for entry in entries_of(part)
                if any(translating.texts_to_translate(entry))
            ]
        )
    ]
    context = _context(variant, language) | {
        "parts": parts,
        "awaited": bool(awaited),
        "audience_of": audience_of,
        "is_whole": language in languages_of(scenario),
        "is_begun": language in scenario.get(TRANSLATIONS, {}),
    }
    return render(request, "editor/translation.html", context)


@body_limit(MEGABYTE)
def translate(
    request: HttpRequest, pk: int, language: str, part: str, key: str | None = None
) -> HttpResponse:
    variant = _to_translate(request, pk, language)
    scenario = variant.parameters
    entry = _entry_at(Place.root(scenario), (part, key) if key else (part,))
    catalogue = translating.catalogue_for(scenario, variant.base, language, scenario)
    form = TranslationForm(request.POST or None, entry, catalogue, language)
    drawn_from = fingerprint([entry.value, [catalogue.get(each) for each in form.fields]])
    if form.is_valid():
        with refusal_in_form(form):
            if request.POST.get("drawn_from") != drawn_from:
                raise RefusedError(library.CHANGED_MEANWHILE)
            told = translating.with_translation(scenario, variant.base, language, form.cleaned_data)
            try:
                library.save_languages(variant, told)
            except FaultError as fault:
                form.blame(fault)
            else:
                messages.success(request, SAVED)
                return redirect("editor:translation", pk, language)
    context = _context(variant, language) | {
        "title": told_in(_title_of(entry), variant.language if len(entry.path) > 1 else ""),
        "form": form,
        "drawn_from": drawn_from,
        "fields": grammar_of(language).examples,
    }
    return render(request, "editor/translate.html", context)


def _to_translate(request: HttpRequest, pk: int, language: str) -> Variant:
    variant = owned(request, pk)
    if language not in CONTENT_LANGUAGES or language == variant.language:
        raise Http404
    return variant


def _context(variant: Variant, language: str) -> dict[str, Any]:
    return {
        "variant": variant,
        "code": language,
        "target": language_name(language),
        "source": language_name(variant.language),
    }


def _entry_at(root: Place, path: tuple[str, ...]) -> Place:
    for part in root.children():
        for entry in entries_of(part):
            if tuple(map(str, entry.path)) == path and _texts_of(entry):
                return entry
    raise Http404


def _texts_of(entry: Place) -> dict[str, Place]:
    return {translating.id_of(each): each for each in translating.texts_to_translate(entry)}


def _count_awaited(entry: Place, awaited: set[str]) -> int:
    may_have_some = awaited and not awaited.isdisjoint(text_ids({str(entry.path[-1]): entry.value}))
    return len(awaited & _texts_of(entry).keys()) if may_have_some else 0


def _title_of(place: Place) -> str:
    return _("Ce que l’entreprise vend") if place.path == ("noun",) else place.label


def _label_of(text: Place, entry: Place) -> str:
    if entry.path == ("noun",):
        return _("Au pluriel") if text.path[-1] == "plural" else _("Au singulier")
    return text.trail.removeprefix(f"{entry.trail} › ")
