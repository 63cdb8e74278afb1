"""The one gate that a scenario passes before it is stored, whether typed or imported."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from django.utils.translation import gettext as _
from pydantic import ValidationError

from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.setup import Setup
from arena.scenarios.contract import Json, Manifest
from arena.scenarios.economy import economy_of
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.situations import at_level
from arena.scenarios.translations import as_written, in_language, languages_of
from common.refusals import RefusedError
from dashboard.editor.checks.formula_checks import check_facts, check_formulas, facts_used
from dashboard.editor.checks.value_checks import check_references, check_values
from dashboard.editor.checks.world_checks import check_worlds, play_one_round
from dashboard.editor.structure.places import FaultError, Place, quoted
from dashboard.editor.structure.shapes import Scenario
from dashboard.editor.structure.wording import UNWRITTEN, book
from dashboard.editor.trials.simulation import rehearse

log = logging.getLogger(__name__)

# A teacher can play every event at once, and their effects multiply.
WIDEST_EFFECT = 100


def check(scenario: Json, base: Manifest) -> None:
    """Raises a `RefusedError`, which is a `FaultError` if one field is at fault."""
    root = Place.root(scenario)
    validated = check_data(root, base)
    check_levers(root, validated)
    worlds = check_worlds(root, validated)
    try:
        facts = rehearse(scenario, base.fixed_period)
        for setup in worlds:
            play_one_round(setup)
    except Exception as error:  # The last guard: whatever stops the engine here would in class.
        log.warning("a scenario within the limits could not be played", exc_info=True)
        raise RefusedError(
            _(
                "Avec ces valeurs, une partie d’essai n’a pas pu aller à son terme. Rapprochez vos "
                "derniers changements du scénario d’origine."
            )
        ) from error
    check_facts(_own_part(root, base), facts | _facts_used_by(base.key))


def check_change(scenario: Json, before: Json, base: Manifest) -> None:
    """`before` has passed `check`. If only situations differ, no game need be played again."""
    root = Place.root(scenario)
    if root.value | {"situations": None} == as_written(before) | {"situations": None}:
        own = _own_part(root, base)
        check_values(own.child("situations"))
        check_references(own.child("situations"))
        _check_situations(root, own)
        _validated(own)
        if {name for __, name in facts_used(own)} <= {*_facts_used_by(base.key), UNWRITTEN}:
            return
    check(scenario, base)


def check_data(root: Place, base: Manifest) -> Scenario:
    own = _own_part(root, base)
    check_values(own)
    check_values(Place.root(economy_of(root.value)))  # The product's name lengthens texts.
    check_references(own)
    _check_situations(root, own)
    _check_frame(root, base.parameters())
    _check_effects(root)
    for product in root.child("products").children():
        if not product.value.get("materials", 0) + product.value.get("supplies", 0):
            raise FaultError(product, _("le coût variable d’une unité ne peut pas être nul"))
    return _validated(own)


def _check_situations(root: Place, own: Place) -> None:
    _check_written(own)
    _check_wordings(root)
    check_formulas(own)


def _validated(root: Place) -> Scenario:
    try:
        return Scenario.model_validate(root.value)
    except ValidationError as error:
        first = error.errors()[0]
        causes = (words for sign, words in book().rules.items() if sign in first["msg"])
        cause = next(
            causes, _("le moteur refuse ces valeurs (%(reason)s)") % {"reason": first["msg"][:200]}
        )
        raise FaultError(root.at(*first["loc"]), cause) from None


def _own_part(root: Place, base: Manifest) -> Place:
    """Without the situations that are still the original's, which are most of a scenario."""
    situations = root.value.get("situations")
    if not isinstance(situations, dict):
        return root
    shipped = _shipped_situations(base.parameters)
    own = {key: each for key, each in situations.items() if (key, repr(each)) not in shipped}
    return Place.root(root.value | {"situations": own})


@cache
def _shipped_situations(read: Callable[[], Json]) -> set[tuple[str, str]]:
    """As text, in which 1 is neither true nor 1.0."""
    original = read()
    return {
        (key, repr(each))
        for code in languages_of(original)
        for key, each in in_language(original, code).get("situations", {}).items()
    }


@cache
def _facts_used_by(base: str) -> set[str]:
    """Some facts exist only after a rare turn of events, which no rehearsal is sure to meet."""
    root = Place.root(installed_scenarios()[base].parameters())
    return {name for _, name in facts_used(root)}


def _check_written(root: Place) -> None:
    for situation in root.child("situations").children():
        if situation.value.get("round") or situation.value.get("when"):
            for place in situation.walk():
                if place.value == UNWRITTEN:
                    cause = _("ce champ est à remplir. Un brouillon n’a ni tour ni condition")
                    raise FaultError(place, cause)


def _check_wordings(root: Place) -> None:
    taken: set[tuple[str, int]] = set()
    for situation in root.child("situations").children():
        for level in range(1, len(root.value["levels"]) + 1):
            for script in at_level({str(situation.path[-1]): situation.value}, level):
                if (script, level) in taken:
                    cause = _("une autre version de cette situation sert déjà au niveau %(level)s")
                    raise FaultError(situation.child("from_level"), cause % {"level": level})
                taken.add((script, level))


def _check_frame(root: Place, base: Json) -> None:
    """What the pages of a game count on stays as in the scenario that was copied."""
    for part in ("products", "levers", "levels", "markets", "channels", "workshops", "positioning"):
        if set(root.child(part).keys) != set(Place.root(base).child(part).keys):
            raise FaultError(
                root.child(part), _("la liste doit rester celle du scénario d’origine")
            )
    _check_markets(root, base.get("markets", {}))
    for record in (root, *root.child("levers").children(), *root.child("products").children()):
        for place in map(record.child, record.shape.parts):
            original = Place.root(base).at(*place.path)
            if place.wording.fixed and _or_default(place) != _or_default(original):
                raise FaultError(place, _("ce réglage doit rester celui d’origine"))
    for lever in root.child("levers").children():
        if base["levers"][lever.path[-1]]["level"] == 1 != lever.value["level"]:
            raise FaultError(lever.child("level"), _("cette décision se prend dès le niveau 1"))
    known = {name for level in base["levels"] for name in level["indicators"]}
    for level in root.child("levels").children():
        if unknown := set(level.value["indicators"]) - known:
            cause = _("l’indicateur %(unknown)s n’existe pas") % {"unknown": quoted(min(unknown))}
            raise FaultError(level.child("indicators"), cause)
    for study in root.child("studies").children():
        if not str(study.path[-1]).startswith("study_"):
            raise FaultError(study, _("ce n’est pas une étude"))


def _or_default(place: Place) -> object:
    return (place.shape.default if place.value is None else place.value) or None


def _check_markets(root: Place, original: Json) -> None:
    served = {segment.get("market") for segment in root.value["segments"].values()}
    for place, market in enumerate(root.child("markets").children()):
        key = market.path[-1]
        if not place and key != next(iter(original)):
            raise FaultError(market, _("le marché d’origine doit rester le premier"))
        if bool(market.value.get("currency")) != ("currency" in original[str(key)]):
            raise FaultError(market.child("currency"), _("ce réglage doit rester celui d’origine"))
        if key not in served:
            raise FaultError(market, _("il faut au moins une clientèle dans chaque marché"))


def _check_effects(root: Place) -> None:
    stacked: dict[tuple[str, bool], float] = defaultdict(lambda: 1.0)
    for event in root.child("events").children():
        for effect in event.child("modifiers").children():
            if factor := effect.value:
                key = str(effect.path[-1]).partition(".")[0], factor > 1
                stacked[key] *= max(factor, 1 / factor)
                if stacked[key] > WIDEST_EFFECT:
                    raise FaultError(
                        effect,
                        _(
                            "cumulés, les événements multiplieraient ou diviseraient ce chiffre "
                            "par plus de %(widest_effect)s"
                        )
                        % {"widest_effect": WIDEST_EFFECT},
                    )


def check_levers(root: Place, scenario: Scenario) -> None:
    for key, place in _written_levers(root):
        lever = scenario.levers.get(key)  # type: ignore[call-overload]
        if not lever or isinstance(place.value, str) != (lever.kind == "choice"):
            raise FaultError(place, _("cette valeur ne convient pas à cette décision"))
    for control in Setup(scenario).controls:
        if control.key == ANSWER:  # It comes with the offers, and has no settings.
            continue
        place = root.at("levers", control.key)
        if control.lever.kind == "choice":
            if control.neutral not in control.options:
                raise FaultError(place.child("neutral"), _("ce choix n’existe pas"))
        elif not control.minimum <= int(control.neutral) <= control.maximum:
            raise FaultError(place, _("la valeur par défaut doit aller du minimum au maximum"))
        elif control.key == "price" and not control.minimum:
            raise FaultError(place.child("minimum"), _("un prix ne peut pas être nul"))
        elif most := book().fields.get(f"levers.{control.key}.maximum"):
            if most.max and control.lever.maximum > most.max:
                raise FaultError(
                    place.child("maximum"),
                    _("le maximum est de %(max)s") % {"max": f"{most.max:.0f}"},
                )
        elif control.lever.kind == "flag" and (control.minimum, control.maximum) != (0, 1):
            raise FaultError(place, _("une case à cocher va de 0 à 1"))
        if control.key == "price" and control.product:
            product = root.at("products", control.product, "suggested_price")
            if not control.minimum <= 100 * product.value <= control.maximum:
                raise FaultError(
                    product,
                    _(
                        "il sort des bornes de la décision %(lever)s : élargissez-les, ou changez "
                        "de gamme de prix"
                    )
                    % {"lever": quoted(control.lever.label)},
                )


def _written_levers(root: Place) -> Iterator[tuple[str, Place]]:
    for lever in root.child("levers").children():
        if "neutral" in lever.value:
            yield str(lever.path[-1]), lever.child("neutral")
    plans = [bot.child("levers") for bot in root.child("bots").children()]
    for plan in (root.child("suggested"), *plans):
        yield from ((str(each.path[-1]), each) for each in plan.children())
