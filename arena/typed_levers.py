"""Lever values as people type them, in a form or in a file."""

from arena import numbers
from arena.engine.levers import Control, Value
from arena.engine.money import in_euros
from arena.numbers import NumberError

_YES = frozenset({"1", "on", "oui", "true"})
_NO = frozenset({"", "0", "non", "false"})


def read_value(control: Control, text: str) -> Value:
    """The engine's value for `text`. Raises NumberError, in French, for one it may not play."""
    kind, word = control.lever.kind, text.strip().lower()
    if kind == "choice":
        if word not in control.options:
            raise NumberError(f"Choisissez parmi : {', '.join(control.options)}.")
        return word
    if kind == "flag":
        if word not in _YES | _NO:
            raise NumberError("Répondez par oui ou par non.")
        return int(word in _YES)
    typed = numbers.parse_number(text)
    value = typed * 100 if kind == "money" else typed
    if value < 0:
        raise NumberError("Ce nombre ne peut pas être négatif.")
    if value != value.to_integral_value():
        problem = "Deux décimales au plus." if kind == "money" else "Il faut un nombre entier."
        raise NumberError(problem)
    if not control.minimum <= value <= control.maximum:
        low, high = show_value(control, control.minimum), show_value(control, control.maximum)
        raise NumberError(f"Saisissez une valeur entre {low} et {high}.")
    return int(value)


def write_value(control: Control, value: Value) -> str:
    """The text that `read_value` reads back as `value`."""
    if isinstance(value, str):
        return value
    if control.lever.kind == "money":
        return numbers.number(in_euros(value), 2 if value % 100 else 0)
    return numbers.number(value)


def show_value(control: Control, value: Value) -> str:
    if isinstance(value, str):
        return control.options[value]
    if control.lever.kind == "flag":
        return "oui" if value else "non"
    return f"{write_value(control, value)}{numbers.NO_BREAK_SPACE}{control.lever.unit}".strip()
