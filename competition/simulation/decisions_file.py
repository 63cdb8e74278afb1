"""A JSON list of decisions, an object a round."""

import json
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from pathlib import Path

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from arena.economy.deciding.typed_levers import read_number, read_value
from arena.engine.inputs.levers import Control, Value
from common.numbers import NumberError

LARGEST_FILE_KB = 100
LONGEST_NAME = 40
_EXAMPLE = '[{"price": "59,90", "production": 5000}]'


def read_decisions(path: Path, controls: Sequence[Control], rounds: int) -> list[dict[str, Value]]:
    written = _load(path)
    if not isinstance(written, list):
        raise CommandError(
            _("Il faut une liste, avec un objet par tour\u00a0: %(example)s")
            % {"example": _EXAMPLE}
        )
    if len(written) > rounds:
        raise CommandError(
            _(
                "Le fichier décrit %(count)s\u00a0tours et la partie en compte %(rounds)s (voir "
                "--rounds)."
            )
            % {"count": len(written), "rounds": rounds}
        )
    by_name = {control.name.lower(): control for control in controls}
    decisions, faults = [], []
    for number, pairs in enumerate(written, 1):
        if not isinstance(pairs, tuple):
            faults.append(
                _("Tour %(number)s\u00a0: il faut un objet, ou {} pour suivre le plan suggéré.")
                % {"number": number}
            )
            continue
        decision: dict[str, Value] = {}
        for field, value in pairs:
            try:
                control = _control(by_name, field)
                if control.name in decision:
                    raise CommandError(_("Ce champ figure deux fois."))
                decision[control.name] = _value(control, value)
            except (CommandError, NumberError) as fault:
                faults.append(
                    _("Tour %(number)s, champ «\u00a0%(field)s\u00a0». %(fault)s")
                    % {"number": number, "field": field[:LONGEST_NAME], "fault": fault}
                )
        decisions.append(decision)
    if faults:
        raise CommandError("\n".join(faults))
    return decisions


def _load(path: Path) -> object:
    largest = LARGEST_FILE_KB * 1000
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError:
        raise CommandError(
            _("Le fichier «\u00a0%(path)s\u00a0» est introuvable ou illisible.") % {"path": path}
        ) from None
    if len(data) > largest:
        raise CommandError(
            _("Le fichier de décisions dépasse %(largest_file_kb)s\u00a0ko.")
            % {"largest_file_kb": LARGEST_FILE_KB}
        )
    try:
        return json.loads(
            data,
            object_pairs_hook=tuple,  # A dict would hide a field that is given twice.
            parse_float=_decimal,
            parse_int=_decimal,
            parse_constant=_decimal,
        )
    except UnicodeDecodeError:
        raise CommandError(_("Enregistrez le fichier de décisions en UTF-8.")) from None
    except json.JSONDecodeError as error:
        raise CommandError(
            _(
                "Le fichier de décisions n’est pas du JSON valide (ligne %(lineno)s, colonne "
                "%(colno)s). Il faut la liste seule, sans commentaire ni virgule finale, et des "
                "guillemets autour d’un nombre à virgule\u00a0: %(example)s"
            )
            % {"lineno": error.lineno, "colno": error.colno, "example": _EXAMPLE}
        ) from None
    except RecursionError:
        raise CommandError(
            _("Le fichier est trop imbriqué. Exemple\u00a0: %(example)s") % {"example": _EXAMPLE}
        ) from None


def _decimal(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:  # An exponent too long for Decimal: refused later, with its field.
        return Decimal("NaN")


def _control(by_name: dict[str, Control], field: str) -> Control:
    name = field.strip().lower()
    if name not in by_name:
        if close := get_close_matches(name[:LONGEST_NAME], by_name, n=1):
            raise CommandError(
                _("Ce champ n’existe pas. Vouliez-vous écrire «\u00a0%(close)s\u00a0»\u00a0?")
                % {"close": close[0]}
            )
        known = ", ".join(control.name for control in by_name.values() if control.is_open)
        raise CommandError(
            _("Ce champ n’existe pas. Champs de ce niveau\u00a0: %(known)s.") % {"known": known}
        )
    control = by_name[name]
    if not control.is_open:
        raise CommandError(
            _("Ce levier s’ouvre au niveau %(level)s (voir --level).")
            % {"level": control.lever.level}
        )
    return control


def _value(control: Control, written: object) -> Value:
    is_number = control.lever.kind in {"money", "count"}
    if isinstance(written, str):
        return read_value(control, written)
    if isinstance(written, Decimal) and is_number:
        return read_number(control, written)
    if is_number:
        raise CommandError(_("Il faut un nombre."))
    # true, false, 1 and 0 are answers to a flag; the rest gets the lever's own message.
    return read_value(control, str(written) if isinstance(written, bool | Decimal) else "?")
