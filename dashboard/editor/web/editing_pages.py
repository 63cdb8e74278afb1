"""The pages on which a teacher changes a scenario."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.inputs.parameters import Economy, Segment
from arena.engine.market.customers import season
from arena.scenarios.contract import Json
from arena.scenarios.economy import economy_of
from arena.scenarios.formulas import typeset
from arena.scenarios.nouns import grammar_in, with_product_named
from common.charts import Chart, Series, round_labels
from common.numbers import with_unit
from common.refusals import RefusedError
from common.web.body_limits import MEGABYTE, body_limit
from common.web.refusals import refusal_as_message, refusal_in_form
from common.wording import labelled
from dashboard.editor import library
from dashboard.editor.checks.value_checks import unit_of, written
from dashboard.editor.edits import changes
from dashboard.editor.edits.removal import Removal
from dashboard.editor.edits.rescaling import price_left_behind
from dashboard.editor.models import Variant
from dashboard.editor.structure.extremes import range_table
from dashboard.editor.structure.places import FaultError, Place
from dashboard.editor.structure.situation_sets import in_sets
from dashboard.editor.structure.texts import stale_variants
from dashboard.editor.structure.wording import book
from dashboard.editor.web.inputs import unit_shown
from dashboard.editor.web.pages import owned
from dashboard.editor.web.part_form import PartForm, fingerprint

SAVED = gettext_lazy("C’est enregistré.")
SEASON_ROUNDS = 8
TOLD_PARTS = ("story", "open_play", "events", "situations", "dilemmas")


@body_limit(MEGABYTE)
def edit(request: HttpRequest, pk: int, part: str, key: str | None = None) -> HttpResponse:
    variant = owned(request, pk)
    root = Place.root(variant.parameters)
    place = root.child(part) if part == "dilemmas" else _child(root, part)  # It may have none yet.
    if not place.is_shown:
        raise Http404
    if not place.shape.item or place.shape.item.kind != "record":
        if key:
            raise Http404
        return _form_page(request, variant, place, redirect("editor:variant", pk))
    back = redirect("editor:part", pk, part)
    if key and "restore" in request.POST:
        return _restore(request, variant, _child(place, key))
    if key:
        return _form_page(request, variant, _child(place, key), back)
    if request.method == "POST" and place.wording.grows:
        with refusal_as_message(request):
            return _add(request, variant, place)
        return back
    context = {
        "variant": variant,
        "place": place,
        "groups": {
            title: [(entry, _digest(entry)) for entry in entries]
            for title, entries in _listed(place).items()
        },
        "drawn_from": fingerprint(place.value),
        "chart": _seasons(place) if part == "segments" else None,
        "ranges": part == "worlds"
        and range_table(Economy.model_validate(economy_of(variant.parameters))),
        "stale": stale_variants(variant.parameters, variant.base) if part == "situations" else (),
        "left_behind": part == "products"
        and price_left_behind(variant.parameters, variant.original),
    }
    return render(request, "editor/entries.html", context)


def remove(request: HttpRequest, pk: int, part: str, key: str) -> HttpResponse:
    variant = owned(request, pk)
    root = Place.root(variant.parameters)
    place = _child(root, part)
    if not (place.is_shown and place.wording.grows):
        raise Http404
    back = redirect("editor:part", pk, part)
    with refusal_as_message(request):
        if key not in map(str, place.keys):
            raise RefusedError(_("Cette ligne est déjà retirée."))
        entry = _child(place, key)
        removal = Removal(entry)
        if request.method == "POST":
            _check_unchanged(request, root)  # All that goes with it was named on the page.
            library.save(variant, removal.scenario)
            messages.success(
                request, _("Vous avez retiré «\u00a0%(entry)s\u00a0».") % {"entry": entry.label}
            )
            return back
        context = {
            "variant": variant,
            "place": entry,
            "consequences": removal.consequences,
            "mentions": removal.mentions(),
            "back": back["Location"],
            "drawn_from": fingerprint(root.value),
        }
        return render(request, "editor/removal.html", context)
    return back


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
        "fields": _product_fields(variant) if place.path[0] in TOLD_PARTS else (),
        "has_original": changes.original_of(place, variant.original),
    }
    return render(request, "editor/part.html", context)


def _facts(variant: Variant) -> dict[str, str]:
    return book().facts | book().trade_facts[variant.parameters.get("trade", "making")]


def _product_fields(variant: Variant) -> list[tuple[str, str]]:
    fields = grammar_in(variant.parameters).examples
    return [(field, with_product_named(field, variant.parameters)) for field in fields]


def _check_unchanged(request: HttpRequest, place: Place) -> None:
    if request.POST.get("drawn_from") != fingerprint(place.value):
        raise RefusedError(library.CHANGED_MEANWHILE)


def _add(request: HttpRequest, variant: Variant, place: Place) -> HttpResponse:
    _check_unchanged(request, place)
    is_situation = place.path[0] == "situations"
    if is_situation and "blank" in request.POST:
        scenario, key = changes.with_blank_situation(place)
    elif place.path[0] == "dilemmas" and "blank" in request.POST:
        scenario, key = changes.with_blank_offer(place)
    else:
        scenario, key = changes.with_twin(_child(place, request.POST.get("copy", "")))
    library.save(variant, scenario)
    draft = _(
        "Voici un brouillon, sans condition ni variante. Quand il sera prêt, donnez-lui un tour : "
        "toutes les équipes liront ce récit."
    )
    twin = _("La copie est ajoutée. Il reste à la modifier.")
    if place.path[0] == "dilemmas":
        twin = _("Voici un brouillon. Quand il sera prêt, donnez-lui un tour qui n’a pas d’offre.")
    messages.success(request, typeset(draft if is_situation else twin))
    return redirect("editor:entry", variant.pk, place.path[0], key)


def _restore(request: HttpRequest, variant: Variant, entry: Place) -> HttpResponse:
    with refusal_as_message(request):
        _check_unchanged(request, entry)
        library.save(variant, changes.restored(entry, variant.original))
        messages.success(request, _("Cette fiche est de nouveau celle de l’original."))
    return redirect("editor:entry", variant.pk, *entry.path)


def _listed(place: Place) -> dict[str, list[Place]]:
    """Under their headings, if they have any."""
    entries = list(place.children())
    return in_sets(entries) if place.path[0] == "situations" else {"": entries}


def _moment(situation: Json) -> str:
    number = situation.get("round")
    if situation.get("when"):
        return (
            _("Tour %(number)s, avec variante") % {"number": number}
            if number
            else _("Posée si sa condition est remplie")
        )
    return (
        _("Tour %(number)s") % {"number": number}
        if number
        else _("Brouillon, jamais posé\u00a0: ni tour ni condition")
    )


def _digest(entry: Place) -> str:
    """Its first figures, to tell one entry from another in a list."""
    if entry.path[0] == "story":
        return _("Tour %(path)s") % {"path": int(entry.path[-1]) + 1}
    if entry.path[0] == "clues":
        said = {"number": entry.value["round"], "words": entry.child("words").as_read}
        return _("Tour %(number)s\u00a0: «\u00a0%(words)s\u00a0»") % said
    if entry.path[0] == "situations":
        luck = [_("tirée au sort")] if entry.value.get("drawn") else []
        return " · ".join([_moment(entry.value), *luck])
    if entry.path[0] == "dilemmas":
        number = entry.value.get("round")
        return _("Tour %(number)s") % {"number": number} if number else _("Brouillon, sans tour")
    figures = [
        labelled(each.label, with_unit(written(each.value, unit_of(each)), unit_shown(each)))
        for each in entry.children()
        if each.is_shown and each.value and type(each.value) in (int, float)
    ]
    return " · ".join([*entry.value.get("companies", ())[:1], *figures[:3]])


def _seasons(place: Place) -> Chart:
    series = [
        Series(segment.name, [season(segment, n) for n in range(1, SEASON_ROUNDS + 1)])
        for segment in map(Segment.model_validate, place.value.values())
    ]
    title = _("Les saisons (100\u00a0: un tour ordinaire)")
    return Chart(title, "line", "index", round_labels(SEASON_ROUNDS), series)
