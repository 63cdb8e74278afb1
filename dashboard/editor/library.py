"""Each change to a teacher's scenarios."""

from collections.abc import Iterator
from itertools import count

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.offers import ScenarioOffer
from arena.scenarios.contract import Json, Manifest
from arena.scenarios.economy import is_on_engine
from arena.scenarios.formulas import typeset
from arena.scenarios.registry import enabled_scenarios
from arena.scenarios.translations import as_written, rewritten_in
from common.languages import language
from common.refusals import RefusedError
from dashboard.editor import files
from dashboard.editor.checks.checking import check, check_change
from dashboard.editor.models import Variant
from dashboard.editor.structure.places import FaultError, printable, quoted
from dashboard.editor.translating import carried_over, check_translations
from licensing.models import User

MOST_VARIANTS = 50
CHANGED_MEANWHILE = gettext_lazy(
    "Ce scénario vient d’être modifié dans une autre fenêtre. Rien n’est enregistré\u00a0: "
    "recommencez pour appliquer ce que vous voyez ici."
)


def editable_scenarios() -> dict[str, Manifest]:
    return {
        key: manifest for key, manifest in enabled_scenarios().items() if is_on_engine(manifest)
    }


def visible_to(teacher: User) -> QuerySet[Variant]:
    seen = Q(owner=teacher)
    if teacher.institution_id:
        seen |= Q(shared_with=teacher.institution_id)
    return Variant.objects.filter(seen, base__in=editable_scenarios()).order_by("title", "pk")


def offers(teacher: User | None) -> Iterator[ScenarioOffer]:
    for variant in visible_to(teacher).defer("parameters") if teacher else ():
        yield _offer(variant)


def _offer(variant: Variant) -> ScenarioOffer:
    key, manifest = variant.offer_key, variant.manifest
    return ScenarioOffer(key, variant.title, variant.summary, manifest, lambda: variant.parameters)


def copy(offer: ScenarioOffer, teacher: User) -> Variant:
    if offer.manifest.key not in editable_scenarios():
        raise RefusedError(_("Ce scénario a ses propres règles\u00a0: il ne se modifie pas."))
    title = _("%(title)s (copie)") % {"title": offer.title[:45]}
    scenario = rewritten_in(offer.parameters(), language())
    return _add(files.Contents(title, offer.summary, offer.manifest.key, scenario), teacher)


def import_file(data: bytes, teacher: User) -> Variant:
    return _add(checked_file(data), teacher)


def checked_file(data: bytes) -> files.Contents:
    contents = files.read_file(data)
    if not (base := editable_scenarios().get(contents.base)):
        raise RefusedError(
            typeset(
                _(
                    "Champ base : le scénario d’origine, %(base)s, n’est pas installé sur ce "
                    "serveur."
                )
                % {"base": quoted(contents.base)}
            )
        )
    contents = contents._replace(scenario=files.in_order_of(base.parameters(), contents.scenario))
    try:
        check(contents.scenario, base)
        check_translations(contents.scenario, base)
    except FaultError as fault:
        path = printable(".".join(map(str, ("scenario", *fault.path))))
        raise RefusedError(
            typeset(_("%(fault)s Dans le fichier : %(path)s") % {"fault": fault, "path": path})
        ) from None
    return contents


def _add(contents: files.Contents, teacher: User) -> Variant:
    titles = list(teacher.variants.values_list("title", flat=True))
    if len(titles) >= MOST_VARIANTS:
        raise RefusedError(
            _("Vous avez déjà %(most_variants)s scénarios. Supprimez-en un d’abord.")
            % {"most_variants": MOST_VARIANTS}
        )
    numbered = (f"{contents.title[:56]} {n}" if n > 1 else contents.title for n in count(1))
    return Variant.objects.create(
        owner=teacher,
        title=next(title for title in numbered if title not in titles),
        summary=contents.summary[: files.TEXT_FIELDS["summary"]],
        base=contents.base,
        parameters=contents.scenario,
    )


def export_file(variant: Variant, parameters: Json | None = None) -> bytes:
    scenario = parameters or variant.parameters
    return files.write_file(files.Contents(variant.title, variant.summary, variant.base, scenario))


def save(variant: Variant, parameters: Json) -> None:
    """The check plays games, so it holds no lock: the revision tells if someone came between."""
    if as_written(parameters) != as_written(variant.parameters):
        check_change(parameters, variant.parameters, variant.manifest)
        _store(variant, carried_over(parameters, variant.base, variant.parameters))


def save_languages(variant: Variant, parameters: Json) -> None:
    """For a change that leaves every figure as it is."""
    if parameters != variant.parameters:
        check_translations(parameters, variant.manifest)
        _store(variant, parameters)


def _store(variant: Variant, parameters: Json) -> None:
    if len(export_file(variant, parameters)) > files.MAX_BYTES - 2000:  # The title may yet grow.
        raise RefusedError(_("Ce scénario dépasserait 4\u00a0Mo\u00a0: raccourcissez ses textes."))
    unchanged = Variant.objects.filter(pk=variant.pk, revision=variant.revision)
    changes = {"revision": F("revision") + 1, "changed_at": timezone.now()}
    if not unchanged.update(parameters=parameters, **changes):
        raise RefusedError(CHANGED_MEANWHILE)


def share(variant: Variant, *, is_shared: bool) -> None:
    if is_shared and not variant.owner.institution_id:
        raise RefusedError(_("Votre compte n’est rattaché à aucun établissement."))
    variant.shared_with_id = variant.owner.institution_id if is_shared else None
    variant.save(update_fields=["shared_with"])
