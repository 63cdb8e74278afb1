"""The pages that change a whole scenario at once: its name, its product, its words, its prices."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from markupsafe import escape

from arena.scenarios.contract import Json
from arena.scenarios.formulas import typeset
from arena.scenarios.nouns import declared_noun, grammar_in, noun_of
from common.marking import told_in
from common.refusals import RefusedError
from common.web.refusals import refusal_as_message, refusal_in_form
from common.wording import counted
from dashboard.editor import library
from dashboard.editor.checks.value_checks import written
from dashboard.editor.edits.changes import with_worlds_of
from dashboard.editor.edits.renaming import Renaming, names_the_product, renaming_to, with_noun
from dashboard.editor.edits.rescaling import first_price, rescaled
from dashboard.editor.files import TEXT_FIELDS
from dashboard.editor.models import Variant
from dashboard.editor.structure import texts
from dashboard.editor.structure.places import Place, quoted
from dashboard.editor.structure.situation_sets import in_sets, unlike
from dashboard.editor.structure.wording import book
from dashboard.editor.web.editing_pages import SAVED
from dashboard.editor.web.forms import DescriptionForm, NounForm, PriceRangeForm, RenamingForm
from dashboard.editor.web.pages import owned


def describe(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    initial = {"title": variant.title, "summary": variant.summary}
    form = DescriptionForm(request.POST or None, initial=initial)
    if form.is_valid():
        Variant.objects.filter(pk=pk).update(**form.cleaned_data)
        messages.success(request, SAVED)
        return redirect("editor:variant", pk)
    return _short_form(request, variant, form, _("Nom et résumé"), _("Enregistrer"))


@require_POST
def adopt_worlds(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    with refusal_as_message(request):
        library.save(variant, with_worlds_of(variant.original, variant.parameters))
        said = _("Chaque partie tirera son monde. Relisez « Ce que disent les clients ».")
        messages.success(request, typeset(said))
    return redirect("editor:variant", pk)


def name_product(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    scenario = variant.parameters
    # A gender that was only guessed is left for the teacher to choose.
    initial = noun_of(scenario).model_dump(exclude=None if declared_noun(scenario) else {"gender"})
    form = NounForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_in_form(form):
            _save_words(variant, with_noun(scenario, form.noun), renaming_to(form.noun, scenario))
            grammar = grammar_in(scenario)
            sample = form.noun.named_in(grammar.sample, grammar)
            said = _(
                "Les textes diront « %(sample)s ». Relisez ceux qui viennent de l’original."
            ) % {"sample": sample}
            messages.success(request, typeset(said))
            return redirect("editor:originals", pk)
    lead = _("Les récits, les événements et les situations s’accordent avec ce mot.")
    return _short_form(
        request, variant, form, _("Ce que l’entreprise vend"), _("Enregistrer"), lead
    )


def rename(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    form = RenamingForm(request.POST or None)
    if form.is_valid():
        old, new, gender, aspirated = map(form.cleaned_data.get, form.fields)
        if names_the_product(str(old), variant.parameters):
            said = _("%(old)s est ce que l’entreprise vend : ce mot se change ici.") % {
                "old": quoted(old)
            }
            messages.info(request, typeset(said))
            return redirect("editor:noun", pk)
        grammar = grammar_in(variant.parameters)
        renaming = Renaming({str(old): str(new)}, gender, bool(aspirated), grammar)
        with refusal_in_form(form):
            renamed = renaming.apply(Place.root(variant.parameters))
            if not (count := renaming.count):
                raise RefusedError(_("Ce mot ne figure dans aucun texte du scénario."))
            _save_words(variant, renamed, renaming)
            messages.success(
                request, _("Le mot est remplacé %(count)s\u00a0fois.") % {"count": count}
            )
            return redirect("editor:rename", pk)
    lead = _("Les articles et les élisions suivent. Les adjectifs et les pronoms restent à relire.")
    return _short_form(
        request, variant, form, _("Remplacer un mot partout"), _("Remplacer partout"), lead
    )


def rescale(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    initial = {"price": written(first_price(variant.parameters), "€")}
    form = PriceRangeForm(request.POST or None, initial=initial)
    form.fields["price"].label = escape(_("Prix conseillé de %(scenario)s (€)")) % {
        "scenario": told_in(_first_product(variant), variant.language)
    }
    if form.is_valid():
        with refusal_in_form(form):
            scenario = rescaled(variant.parameters, form.cleaned_data["price"], variant.original)
            library.save(variant, scenario)
            noun = noun_of(scenario)
            capacity = counted(scenario["workshop"]["capacity"], noun.singular, noun.plural)
            said = _("Les prix et les volumes sont ajustés : la capacité est de %(capacity)s.") % {
                "capacity": capacity
            }
            messages.success(request, typeset(said))
            return redirect("editor:variant", pk)
    lead = _(
        "Les coûts unitaires et les prix que les clients acceptent suivent ce prix. Les volumes "
        "varient en sens inverse : le chiffre d’affaires, les charges fixes et le bilan gardent "
        "leur taille."
    )
    return _short_form(
        request, variant, form, _("Changer de gamme de prix"), _("Tout ajuster"), lead
    )


def originals(request: HttpRequest, pk: int) -> HttpResponse:
    variant = owned(request, pk)
    root = Place.root(unlike(variant.parameters, variant.original))
    changed = root.child("situations").keys
    situations = Place.root(variant.parameters).child("situations").children()
    parts = [root.child(key) for chapter in book().chapters for key in chapter.parts]
    context = {
        "variant": variant,
        "stale": texts.stale_variants(variant.parameters, variant.base),
        "untouched": in_sets([each for each in situations if each.path[-1] not in changed]),
        "parts": [
            (part, kept)
            for part in parts
            if part.is_shown and (kept := list(texts.kept_texts(part, variant.base)))
        ],
    }
    return render(request, "editor/originals.html", context)


def _first_product(variant: Variant) -> str:
    return typeset(quoted(next(Place.root(variant.parameters).child("products").children()).label))


def _save_words(variant: Variant, scenario: Json, renaming: Renaming) -> None:
    summary = renaming.in_text(variant.summary)[: TEXT_FIELDS["summary"]]
    library.save(variant, scenario)
    Variant.objects.filter(pk=variant.pk).update(summary=summary)


def _short_form(
    request: HttpRequest,
    variant: Variant,
    form: forms.Form,
    title: str,
    action: str,
    lead: str = "",
) -> HttpResponse:
    context: dict[str, Any] = {"variant": variant, "form": form, "title": title, "action": action}
    return render(request, "editor/short_form.html", context | {"lead": typeset(lead)})
