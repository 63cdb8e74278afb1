"""A scenario as a file. docs/reference/scenario-file.md gives the format."""

import json
from collections import Counter
from typing import Any, NamedTuple

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _
from pydantic_core import to_json

from arena.scenarios.contract import Json
from arena.scenarios.formulas import typeset
from common.names import composed
from common.refusals import RefusedError
from dashboard.editor.structure.places import printable, quoted

FORMAT, VERSION = "business-arena-scenario", 1
MAX_BYTES = 4 * 2**20
MAX_DEPTH = 12
TEXT_FIELDS = {"title": 60, "summary": 300, "base": 40}  # With their lengths.


class Contents(NamedTuple):
    title: str
    summary: str
    base: str  # The key of the scenario that it was copied from.
    scenario: Json


def write_file(contents: Contents) -> bytes:
    document = {"format": FORMAT, "version": VERSION, **contents._asdict()}
    return to_json(document, indent=1)


def read_file(data: bytes) -> Contents:
    """Reads the envelope. The scenario inside has still to be checked."""
    if len(data) > MAX_BYTES:
        raise _refusal(_("Ce fichier dépasse 4 Mo, la taille maximale d’un scénario."))
    document = _parsed(data)
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise _refusal(
            _("Ce fichier n’est pas un scénario : son champ format n’est pas %(format)s.")
            % {"format": FORMAT}
        )
    if (version := document.pop("version", "absent")) != VERSION:
        found = quoted(json.dumps(version))
        raise _refusal(
            _("Champ version : %(found)s. Ce serveur lit la version %(version)s.")
            % {"found": found, "version": VERSION}
        )
    if unknown := document.keys() - set(Contents._fields):
        raise _refusal(_("Le champ %(unknown)s est inconnu.") % {"unknown": quoted(min(unknown))})
    for name, longest in TEXT_FIELDS.items():
        text = document.get(name)
        if not isinstance(text, str) or len(text) > longest:
            raise _refusal(
                _("Champ %(name)s : il faut un texte de %(longest)s caractères au plus.")
                % {"name": name, "longest": longest}
            )
        document[name] = printable(text, longest).strip()
    if not document["title"]:
        raise _refusal(_("Champ title : ce champ est à remplir."))
    if not isinstance(document.get("scenario"), dict):
        raise _refusal(_("Champ scenario : il faut ici un groupe de champs."))
    return Contents(**document)


def in_order_of(original: Any, value: Any) -> Any:
    """Some tools sort a file's keys, but their order sets the first product and a form's order."""
    if isinstance(value, dict) and isinstance(original, dict):
        keys = [key for key in original | value if key in value]
        return {key: in_order_of(original.get(key), value[key]) for key in keys}
    if isinstance(value, list) and isinstance(original, list) and len(value) == len(original):
        return list(map(in_order_of, original, value))
    return value


def _parsed(data: bytes) -> Any:
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    too_deep = _refusal(
        _("Ce fichier emboîte ses champs sur plus de %(max_depth)s niveaux.")
        % {"max_depth": MAX_DEPTH}
    )
    try:
        document = json.loads(
            composed(str(text or "")), object_pairs_hook=_without_twins, parse_float=_number
        )
    except json.JSONDecodeError as error:
        raise _refusal(
            _(
                "Ce fichier n’est pas un scénario au format JSON : voir ligne %(lineno)s, colonne "
                "%(colno)s."
            )
            % {"lineno": error.lineno, "colno": error.colno}
        ) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise _refusal(
            _("Ce fichier contient un nombre de plusieurs milliers de chiffres.")
        ) from None
    level = [document]
    for __ in range(MAX_DEPTH + 1):
        groups = [each.values() if isinstance(each, dict) else each for each in level]
        level = [
            child
            for group in groups
            if not isinstance(group, str | int | float | None)
            for child in group
        ]
    if level:
        raise too_deep
    return document


def _number(text: str) -> float:
    """Some tools write every whole number with a decimal point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_twins(pairs: list[tuple[str, Any]]) -> Json:
    if len(record := dict(pairs)) < len(pairs):
        ((twin, __),) = Counter(key for key, __ in pairs).most_common(1)
        raise _refusal(
            _("Le champ %(twin)s figure deux fois au même endroit.") % {"twin": quoted(twin)}
        )
    return record


def _refusal(message: str) -> RefusedError:
    return RefusedError(typeset(message))
