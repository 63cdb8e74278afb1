"""The form field for one value of a scenario. It shows what is stored, and cleans to that."""

from typing import Any

from django import forms

from arena.scenarios.translations import language_of
from common.languages import language
from common.numbers import parse_number, split_numbers
from common.web.forms import NumberText
from common.wording import one_by_one
from dashboard.editor.checks.value_checks import unit_of, written
from dashboard.editor.structure.places import Place
from dashboard.editor.structure.shapes import NUMBERS, TEXTS
from dashboard.editor.structure.wording import UNWRITTEN

CHARACTERS_A_ROW = 85


class TextField(forms.CharField):
    def to_python(self, value: Any) -> Any:
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\t", " ") or None


class LinesField(TextField):
    def to_python(self, value: Any) -> Any:
        lines = (super().to_python(value) or "").splitlines()
        return [line.strip() for line in lines if line.strip()] or None


class NumberField(forms.Field):
    widget = NumberText

    def __init__(self, unit: str, **options: Any) -> None:
        super().__init__(**options)
        self.unit = unit

    def to_python(self, value: Any) -> Any:
        if not (value or "").strip():
            return None
        number = parse_number(value) / (100 if self.unit == "%" else 1)
        return int(number) if number == int(number) else float(number)


class NumbersField(NumberField):
    def to_python(self, value: Any) -> Any:
        if not (typed := (value or "").strip()):
            return None
        return list(map(super().to_python, split_numbers(typed)))


def unit_shown(place: Place) -> str:
    """Quantities take the scenario's own word, if all its products share one."""
    nouns = {product["units"] for product in place.scenario["products"].values()}
    return nouns.pop() if place.wording.counts_sales and len(nouns) == 1 else unit_of(place)


def label_with_unit(label: str, place: Place) -> str:
    return f"{label} ({unit})" if (unit := unit_shown(place)) else label


def input_for(place: Place) -> forms.Field | None:
    """None for a group, which has a field for each of its own parts."""
    shape, item = place.shape, place.child(0) if place.shape.kind == "list" else None
    value = shape.default if place.value is None else place.value
    value = None if value == UNWRITTEN else value
    unit = unit_of(item or place)
    options: dict[str, Any] = {
        "label": label_with_unit(place.label, item or place),
        "help_text": place.wording.help,
        "required": False,
        "initial": value,
    }
    if item:
        return _list_input(place, item, unit, options)
    if shape.kind == "flag":
        return forms.BooleanField(**options)
    if shape.kind == "choice" or (shape.kind == "text" and place.wording.among):
        names = place.names
        choices = [(key, names.get(key, key)) for key in shape.options or names]
        blank = [("", "—")] if shape.is_nullable or value is None else []
        return forms.TypedChoiceField(choices=blank + choices, empty_value=None, **options)
    if shape.kind in NUMBERS:
        shown = "" if value is None else written(value, unit)
        if place.path[-1] == "year":
            shown = str(value)
        return NumberField(unit, **options | {"initial": shown})
    if shape.kind in TEXTS:
        is_long = place.wording.long or (shape.kind == "template" and not place.wording.max)
        if is_long or "\n" in (value or ""):
            options["widget"] = _area((value or "").split("\n"))
        elif len(value or "") > CHARACTERS_A_ROW / 2:
            options["widget"] = forms.TextInput(attrs={"class": "wide"})
        return _in_own_language(TextField(**options), place)
    return None


def _list_input(
    place: Place, item: Place, unit: str, options: dict[str, Any]
) -> forms.Field | None:
    values = place.value or []
    if place.wording.among:
        ticked_first = (dict.fromkeys(values) | dict(place.names)).items()
        widget = forms.CheckboxSelectMultiple(attrs={"class": "ticks"})
        return forms.MultipleChoiceField(choices=ticked_first, widget=widget, **options)
    if item.shape.kind in NUMBERS:
        shown = one_by_one(written(each, unit) for each in values)
        return NumbersField(unit, **options | {"initial": shown})
    if item.shape.kind in TEXTS:
        options["initial"] = "\n".join(values)
        return _in_own_language(LinesField(widget=_area(values), **options), place)
    return None


def _in_own_language(field: forms.Field, place: Place) -> forms.Field:
    """For the browser's spelling check, and its voice."""
    if (code := language_of(place.scenario)) != language():
        field.widget.attrs["lang"] = code
    return field


def _area(lines: list[str]) -> forms.Textarea:
    rows = sum(1 + len(line) // CHARACTERS_A_ROW for line in lines)
    return forms.Textarea(attrs={"rows": min(max(2, rows), 14)})
