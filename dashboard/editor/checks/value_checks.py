"""Each value of a scenario, against its type and its limits."""

import math
import re
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common import numbers
from dashboard.editor.structure.places import FaultError, Place, quoted
from dashboard.editor.structure.shapes import NUMBERS, TEXTS, Shape

# For a field whose wording sets no limit of its own.
LARGEST = {"money": 10_000_000, "whole": 1_000_000, "number": 10}
LONGEST_LINE, LONGEST_TEXT = 120, 4000
MOST_ENTRIES = 40
DECIMALS = 6

_KEY = re.compile(r"[a-z][a-z0-9_.]{0,49}")
_SMALL_NUMBER = re.compile(r"[1-9][0-9]?")
# Control codes, and what neither a database nor a spreadsheet can hold.
_FORBIDDEN = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def check_values(place: Place) -> None:
    shape, value = place.shape, place.value
    if value is None and shape.is_nullable:
        return
    if value is None:
        raise FaultError(place, _("ce champ est à remplir"))
    if shape.kind in NUMBERS:
        _check_number(place)
    elif shape.kind in TEXTS:
        _check_text(place)
    elif shape.kind == "flag":
        _expect(place, bool, gettext_noop("oui ou non (true ou false)"))
    elif shape.kind == "choice":
        if not any(type(value) is type(each) and value == each for each in shape.options):
            listed = ", ".join(map(str, shape.options))
            raise FaultError(
                place,
                _("%(value)s n’est pas parmi les choix (%(listed)s)")
                % {"value": quoted(value), "listed": listed},
            )
    else:
        _check_group(place)


def check_references(root: Place) -> None:
    """Every key that names something else names something that exists."""
    for place in root.walk():
        if place.wording.among and place.value is not None:
            named = place.value if place.shape.item else [place.value]
            names = place.names
            is_closed = (place.shape.key or place.shape).kind == "choice"
            if not is_closed and (unknown := [each for each in named if each not in names]):
                raise FaultError(
                    place,
                    _("ce champ cite %(unknown)s, qui n’existe pas")
                    % {"unknown": quoted(unknown[0])},
                )


def written(value: float, unit: str = "") -> str:
    """As a form shows it, and as `parse_number` reads it back."""
    exact = (Decimal(str(value)) * (100 if unit == "%" else 1)).normalize()
    decimals = max(0, -int(exact.as_tuple().exponent))
    return numbers.number(exact, 2 if unit == "€" and decimals == 1 else decimals)


def unit_of(place: Place) -> str:
    return place.wording.unit or ("€" if place.shape.kind == "money" else "")


def _expect(place: Place, kind: Any, name: str) -> None:
    if not isinstance(place.value, kind) or (isinstance(place.value, bool) and kind is not bool):
        raise FaultError(
            place,
            _("il faut ici %(name)s, et non %(place)s")
            % {"name": _(name), "place": quoted(place.value)},
        )


def _check_number(place: Place) -> None:
    _expect(place, int | float, gettext_noop("un nombre"))
    value, wording, kind = place.value, place.wording, place.shape.kind
    if isinstance(value, float) and not math.isfinite(value):
        raise FaultError(place, _("ce nombre n’est pas fini"))
    limits, unit = place.shape.limits, unit_of(place)
    most = min(LARGEST[kind] if wording.max is None else wording.max, limits.get("le", math.inf))
    least = wording.min
    if least is None:
        least = limits.get("ge", limits.get("gt", -most))

    def beyond(limit: float, cause: str) -> FaultError:
        return FaultError(place, cause % {"limit": f"{written(limit, unit)} {unit}".strip()})

    if value <= limits.get("gt", -math.inf):
        raise beyond(limits["gt"], _("il faut plus de %(limit)s"))
    if value >= limits.get("lt", math.inf):
        raise beyond(limits["lt"], _("il faut moins de %(limit)s"))
    if value < least:
        raise beyond(least, _("le minimum est de %(limit)s"))
    if value > most:
        raise beyond(most, _("le maximum est de %(limit)s"))
    if kind == "whole" and value != int(value):
        raise FaultError(place, _("il faut un nombre entier"))
    decimals = 2 if kind == "money" or wording.cents else DECIMALS
    if value != round(value, decimals):
        shown = decimals - 2 if unit == "%" else decimals
        raise FaultError(place, _("ce nombre a plus de %(shown)s décimales") % {"shown": shown})


def _check_text(place: Place) -> None:
    _expect(place, str, gettext_noop("un texte"))
    text, wording = place.value, place.wording
    is_long = wording.long or place.shape.kind != "text"
    longest = int(wording.max or (LONGEST_TEXT if is_long else LONGEST_LINE))
    if len(text) > longest:
        raise FaultError(
            place,
            _("ce texte fait %(count)s caractères, pour %(longest)s au plus")
            % {"count": len(text), "longest": longest},
        )
    if _FORBIDDEN.search(text):
        raise FaultError(place, _("ce texte contient une tabulation ou un caractère invisible"))
    if "\n" in text and not is_long:
        raise FaultError(place, _("ce texte doit tenir sur une ligne"))
    if not text.strip() and place.shape.default != "":
        raise FaultError(place, _("ce champ est à remplir"))


def _check_group(place: Place) -> None:
    shape = place.shape
    if shape.kind in ("record", "mapping"):
        _expect(place, dict, gettext_noop("un groupe de champs"))
    else:
        _expect(place, list, gettext_noop("une liste"))
    if shape.item:
        least = int(shape.limits.get("min_length", 0))
        most = int(place.wording.max or MOST_ENTRIES)
        if not least <= (size := len(place.value)) <= most:
            raise FaultError(
                place,
                _("il en faut de %(least)s à %(most)s, et il y en a %(size)s")
                % {"least": least, "most": most, "size": size},
            )
    for key in place.keys:
        if not (_is_key(shape.key, str(key)) if shape.key else shape.item or key in shape.parts):
            raise FaultError(place, _("le nom %(key)s n’est pas admis ici") % {"key": quoted(key)})
    required = [key for key, part in shape.parts.items() if part.is_required]
    for key in dict.fromkeys([*required, *place.keys]):
        check_values(place.child(key))


def _is_key(shape: Shape, key: str) -> bool:
    if shape.kind == "choice":
        return key in shape.options
    return bool((_SMALL_NUMBER if shape.kind == "whole" else _KEY).fullmatch(key))
