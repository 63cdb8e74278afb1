"""Lever values as people type them, in a form or in a file."""

from decimal import Decimal

from django.utils.translation import gettext as _

from arena.engine.accounting.money import in_euros
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Control, Value
from arena.scenarios.grammar import grammar_of
from arena.words.dilemmas import ANSWERS
from common import numbers
from common.languages import language, ngettext
from common.numbers import NumberError

_YES = frozenset({"1", "on", "oui", "yes", "true", "vrai"})
_NO = frozenset({"", "0", "non", "no", "false", "faux"})


def read_value(control: Control, text: str) -> Value:
    """The engine's value for `text`. Raises NumberError, in French, for one it may not play."""
    lever, word = control.lever, text.strip().lower()
    if lever.kind == "choice":
        for key, name in control.options.items():
            if word in (key.lower(), name.lower()):
                return key
        raise NumberError(
            _("Choisissez parmi\u00a0: %(options)s.") % {"options": ", ".join(control.options)}
        )
    if lever.kind == "flag":
        if word not in _YES | _NO:
            raise NumberError(_("Répondez par oui ou par non."))
        return int(word in _YES)
    if lever.kind == "count":
        text = word.removesuffix(lever.unit.lower()).removesuffix(_singular(lever.unit).lower())
    elif lever.unit and "€" not in lever.unit:  # A price abroad: its own sign, and no euros.
        if "€" in word or "eur" in word:
            raise NumberError(_("Cette valeur s’exprime en %(unit)s.") % {"unit": lever.unit})
        text = word.replace(lever.unit.lower().split()[0], "€")
    typed = numbers.parse_number(text)
    # A budget of « 5 % » must not be played as 5 €.
    if "%" in text or (lever.kind == "count" and ("€" in word or "eur" in text)):
        unit = _("euros") if lever.kind == "money" else lever.unit or _("unités")
        raise NumberError(_("Cette valeur s’exprime en %(unit)s.") % {"unit": unit})
    # `5,000` reads as 5. Whoever meant five thousand must not play five unawares.
    if typed and typed.as_tuple().exponent == -3:
        raise NumberError(
            # Translators: name your language's decimal mark here.
            _("Deux décimales au plus. La virgule ne sépare pas les milliers.")
            if lever.kind == "money"
            # Translators: name your language's decimal mark here.
            else _("Il faut un nombre entier. La virgule ne sépare pas les milliers.")
        )
    return read_number(control, typed)


def read_number(control: Control, typed: Decimal) -> int:
    """The engine's value for a number of euros or of units."""
    if not typed.is_finite():
        raise NumberError(_("Il faut un nombre."))
    if typed < 0:
        raise NumberError(_("Ce nombre ne peut pas être négatif."))
    is_money = control.lever.kind == "money"
    step = Decimal("0.01") if is_money else Decimal(1)
    if not control.minimum * step <= typed <= control.maximum * step:
        low, high = show_value(control, control.minimum), show_value(control, control.maximum)
        raise NumberError(
            _("Saisissez une valeur entre %(low)s et %(high)s.") % {"low": low, "high": high}
        )
    if typed != typed.quantize(step):
        raise NumberError(
            _("Deux décimales au plus.") if is_money else _("Il faut un nombre entier.")
        )
    return int(typed / step)


def write_value(control: Control, value: Value) -> str:
    """The text that `read_value` reads back as `value`."""
    if isinstance(value, str):
        return value
    if control.lever.kind == "money":
        return numbers.number(in_euros(value), 2 if value % 100 else 0)
    return numbers.number(value)


def show_value(control: Control, value: Value) -> str:
    if control.key == ANSWER:
        return str(ANSWERS[str(value)])
    if isinstance(value, str):
        return control.options[value]
    if control.lever.kind == "flag":
        return _("oui") if value else _("non")
    unit = control.lever.unit
    if control.lever.kind == "count" and _singular(unit) != unit:
        unit = ngettext(_singular(unit), unit, value)
    return numbers.with_unit(write_value(control, value), unit)


def _singular(unit: str) -> str:
    return grammar_of(language()).singular_of(unit)
