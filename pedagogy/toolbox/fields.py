"""The fields of a tool. Each also carries its example, and the team's figure that may fill it."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from arena.scenarios.formulas import typeset
from common.languages import SOURCE_LANGUAGE, Text, language
from common.numbers import THIN_SPACE, NumberError, list_cells, parse_number, retyped, split_numbers
from common.wording import one_by_one
from pedagogy.toolbox.working import plain

LARGEST = 10**12
MOST_DECIMALS = 6
MOST_ITEMS = 61  # An outlay, then five years month by month.
LONGEST_LIST = 3000
LONGEST_NAME = 40


class ToolField(forms.Field):
    """`known` is a formula on a team's facts. A hypothesis has none: it is the pupil's to make.

    A blank is never an error at the field, since a form is blank until it has been typed.
    """

    control, is_wide = "input", False  # For toolbox/field.html.

    def __init__(
        self,
        label: Text,
        example: str = "",
        *,
        unit: Text = "",
        known: str = "",
        help: Text = "",
        optional: bool = False,
        default: Text = "",
    ) -> None:
        super().__init__(label=label, help_text=help, required=False)
        self.example, self.unit, self.known, self.default = example, unit, known, default
        self.is_needed = not (optional or default)

    def to_python(self, value: Any) -> Any:
        text = (value or "").strip() or str(self.default)
        try:
            return self.read(text) if text else None
        except NumberError as error:
            raise ValidationError(typeset(str(error))) from None

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def retyped(self, text: str, typed_in: str) -> str:
        """What somebody typed in another language, as the reader would have."""
        return text

    @property
    def readers_example(self) -> str:
        return str(self.example)


class Quantity(ToolField):
    """Zero or more, unless `low` says otherwise. A percentage is read as a fraction."""

    def __init__(
        self, *args: Any, low: int = 0, high: int = LARGEST, whole: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.low, self.high, self.whole = low, high, whole

    def read(self, text: str) -> Any:
        value = parse_number(text)
        if text.endswith("%") and self.unit != "%":
            raise NumberError(_("Ce champ n’attend pas un pourcentage."))
        if value < 0 <= self.low:
            raise NumberError(_("Ce nombre ne peut pas être négatif."))
        if value < self.low:
            raise NumberError(_("Le minimum est %(low)s.") % {"low": plain(self.low)})
        if value > self.high:
            raise NumberError(_("Le maximum est %(high)s.") % {"high": plain(self.high)})
        if self.whole and value % 1:
            raise NumberError(_("Saisissez un nombre entier."))
        if value != round(value, MOST_DECIMALS):
            raise NumberError(
                _("Arrondissez à %(most_decimals)s décimales au plus.")
                % {"most_decimals": MOST_DECIMALS}
            )
        return value / 100 if self.unit == "%" else value

    def retyped(self, text: str, typed_in: str) -> str:
        return retyped(text, typed_in)

    @property
    def readers_example(self) -> str:
        """Examples are written as a French reader types them."""
        if language() == SOURCE_LANGUAGE:
            return self.example
        grouped = re.sub(r"(?<=\d) (?=\d)", THIN_SPACE, self.example)
        return one_by_one(list_cells(retyped(grouped, SOURCE_LANGUAGE)))

    def typed(self, fact: float) -> str:
        """A fact, in cents or as a fraction, as a person would type it here."""
        scale = Decimal({"€": "0.01", "%": "100"}.get(str(self.unit), "1"))
        return plain(Decimal(str(fact)) * scale)


class Quantities(Quantity):
    control, is_wide = "textarea", True

    def read(self, text: str) -> list[Decimal]:
        values, items = [], _items(text, split_numbers)
        may_run_on = len(items) == 1 and (" " in items[0] or "," in items[0])
        advice = " " + _("Séparez les valeurs par des points-virgules.") if may_run_on else ""
        for position, item in enumerate(items, 1):
            try:
                values.append(super().read(item))
            except NumberError as error:
                raise NumberError(
                    _("Valeur %(position)s de la liste : %(error)s%(advice)s")
                    % {"position": position, "error": error, "advice": advice}
                ) from None
        return values


class Name(ToolField):
    def __init__(self, *args: Any, suggestions: tuple[Text, ...] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.suggestions, self.is_wide = suggestions, not suggestions

    def read(self, text: str) -> Any:
        if len(text) > LONGEST_NAME:
            raise NumberError(
                _("Un nom compte %(longest_name)s caractères au plus.")
                % {"longest_name": LONGEST_NAME}
            )
        return "".join(filter(str.isprintable, " ".join(text.split())))


class Names(Name):
    control = "textarea"

    def read(self, text: str) -> list[str]:
        return [Name.read(self, item) for item in _items(text, list_cells) if item]


class ToolChoice(ToolField):
    """The first option is the default."""

    control = "select"

    def __init__(
        self, label: Text, options: Mapping[str, Text], example: str = "", **kwargs: Any
    ) -> None:
        super().__init__(label, example, default=next(iter(options)), optional=True, **kwargs)
        self.options = options
        self.is_wide = max(map(len, options.values())) > 12

    def read(self, text: str) -> str:
        if text not in self.options:
            raise NumberError(_("Choisissez une option de la liste."))
        return text


def amount(label: Text, example: str = "", **more: Any) -> Quantity:
    return Quantity(label, example, unit="€", **more)


def balance(label: Text, example: str = "", **more: Any) -> Quantity:
    """An amount of either sign."""
    return amount(label, example, low=-LARGEST, **more)


def percentage(label: Text, example: str = "", *, high: int = 100, **more: Any) -> Quantity:
    return Quantity(label, example, unit="%", high=high, **more)


def _items(text: str, split: Callable[[str], list[str]]) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise NumberError(
            _("Cette liste dépasse %(longest_list)s caractères.")
            % {"longest_list": plain(LONGEST_LIST)}
        )
    if len(items := split(text)) > MOST_ITEMS:
        raise NumberError(
            _("Une liste compte %(most_items)s valeurs au plus.") % {"most_items": MOST_ITEMS}
        )
    return items
