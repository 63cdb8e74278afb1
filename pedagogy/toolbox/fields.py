"""The fields of a tool. Each also carries its example, and the team's figure that may fill it."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from arena.scenarios.formulas import typeset
from common.numbers import NumberError, list_cells, parse_number, split_numbers
from pedagogy.toolbox.working import plain

LARGEST = 10**12
MOST_DECIMALS = 6
MOST_ITEMS = 61  # An outlay, then five years month by month.
LONGEST_LIST = 3000
LONGEST_NAME = 40


class Entry(forms.Field):
    """`known` is a formula on a team's facts. A hypothesis has none: it is the pupil's to make.

    A blank is never an error at the field, since a form is blank until it has been typed.
    """

    control, is_wide = "input", False  # For toolbox/field.html.

    def __init__(
        self,
        label: str,
        example: str = "",
        *,
        unit: str = "",
        known: str = "",
        help: str = "",
        optional: bool = False,
        default: str = "",
    ) -> None:
        super().__init__(label=typeset(label), help_text=typeset(help), required=False)
        self.example, self.unit, self.known, self.default = example, unit, known, default
        self.is_needed = not (optional or default)

    def to_python(self, value: Any) -> Any:
        text = (value or "").strip() or self.default
        try:
            return self.read(text) if text else None
        except NumberError as error:
            raise ValidationError(typeset(str(error))) from None

    def read(self, text: str) -> Any:
        raise NotImplementedError


class Quantity(Entry):
    """Zero or more, unless `low` says otherwise. A percentage is read as a fraction."""

    def __init__(
        self, *args: Any, low: int = 0, high: int = LARGEST, whole: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.low, self.high, self.whole = low, high, whole

    def read(self, text: str) -> Any:
        value = parse_number(text)
        if text.endswith("%") and self.unit != "%":
            raise NumberError("Ce champ n’attend pas un pourcentage.")
        if value < 0 <= self.low:
            raise NumberError("Ce nombre ne peut pas être négatif.")
        if value < self.low:
            raise NumberError(f"Le minimum est {plain(self.low)}.")
        if value > self.high:
            raise NumberError(f"Le maximum est {plain(self.high)}.")
        if self.whole and value % 1:
            raise NumberError("Saisissez un nombre entier.")
        if value != round(value, MOST_DECIMALS):
            raise NumberError(f"Arrondissez à {MOST_DECIMALS} décimales au plus.")
        return value / 100 if self.unit == "%" else value

    def typed(self, fact: float) -> str:
        """A fact, in cents or as a fraction, as a person would type it here."""
        scale = Decimal({"€": "0.01", "%": "100"}.get(self.unit, "1"))
        return plain(Decimal(str(fact)) * scale)


class Quantities(Quantity):
    control, is_wide = "textarea", True

    def read(self, text: str) -> list[Decimal]:
        values, items = [], _items(text, split_numbers)
        may_run_on = len(items) == 1 and (" " in items[0] or "," in items[0])
        advice = " Séparez les valeurs par des points-virgules." if may_run_on else ""
        for position, item in enumerate(items, 1):
            try:
                values.append(super().read(item))
            except NumberError as error:
                raise NumberError(f"Valeur {position} de la liste : {error}{advice}") from None
        return values


class Name(Entry):
    def __init__(self, *args: Any, suggestions: tuple[str, ...] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.suggestions, self.is_wide = suggestions, not suggestions

    def read(self, text: str) -> Any:
        if len(text) > LONGEST_NAME:
            raise NumberError(f"Un nom compte {LONGEST_NAME} caractères au plus.")
        return "".join(filter(str.isprintable, " ".join(text.split())))


class Names(Name):
    control = "textarea"

    def read(self, text: str) -> list[str]:
        return [Name.read(self, item) for item in _items(text, list_cells) if item]


class Choice(Entry):
    """The first option is the default."""

    control = "select"

    def __init__(
        self, label: str, options: dict[str, str], example: str = "", **kwargs: Any
    ) -> None:
        super().__init__(label, example, default=next(iter(options)), optional=True, **kwargs)
        self.options = {key: typeset(text) for key, text in options.items()}
        self.is_wide = max(map(len, options.values())) > 12

    def read(self, text: str) -> str:
        if text not in self.options:
            raise NumberError("Choisissez une option de la liste.")
        return text


def amount(label: str, example: str = "", **more: Any) -> Quantity:
    return Quantity(label, example, unit="€", **more)


def balance(label: str, example: str = "", **more: Any) -> Quantity:
    """An amount of either sign."""
    return amount(label, example, low=-LARGEST, **more)


def percentage(label: str, example: str = "", *, high: int = 100, **more: Any) -> Quantity:
    return Quantity(label, example, unit="%", high=high, **more)


def _items(text: str, split: Callable[[str], list[str]]) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise NumberError(f"Cette liste dépasse {plain(LONGEST_LIST)} caractères.")
    if len(items := split(text)) > MOST_ITEMS:
        raise NumberError(f"Une liste compte {MOST_ITEMS} valeurs au plus.")
    return items
