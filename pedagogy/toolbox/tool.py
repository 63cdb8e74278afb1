"""A tool is its fields, and a function from their values to a `Working`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from arena.scenarios.formulas import Facts, Scope, UnknownError, typeset
from common.languages import DRAWN_IN, LANGUAGES, Text
from common.wording import quoted
from pedagogy.toolbox.fields import Quantity, ToolField
from pedagogy.toolbox.working import NoAnswerError, Working

Work = Callable[..., Working]


class FieldGroup(NamedTuple):
    """A folded part of the form."""

    title: Text
    names: Sequence[str]
    help: Text = ""


@dataclass(frozen=True)
class Tool:
    slug: str
    title: Text
    purpose: Text
    models: tuple[str, ...]  # The decision models whose calculator it is.
    fields: Mapping[str, ToolField]
    work: Work
    groups: Sequence[FieldGroup] = ()
    template: str = "toolbox/tool.html"

    @property
    def example(self) -> dict[str, str]:
        return {name: f.readers_example for name, f in self.fields.items() if f.example}

    def filled_from(self, facts: Facts) -> dict[str, str]:
        scope, filled = Scope(facts), {}
        for name, field in self.fields.items():
            if field.known and isinstance(field, Quantity):
                with suppress(UnknownError):
                    filled[name] = field.typed(scope.value(field.known))
        return filled


def tool(
    slug: str, title: Text, purpose: Text, /, *models: str, **fields: ToolField
) -> Callable[[Work], Tool]:
    return lambda work: Tool(slug, title, purpose, models, fields, work)


class ToolOutcome(NamedTuple):
    working: Working | None = None
    explanation: str = ""  # Why there is none.
    is_mistake: bool = False


class ToolForm(forms.Form):
    def __init__(self, tool: Tool, typed: Mapping[str, str]) -> None:
        self.tool = tool
        self.typed = {name: typed[name] for name in tool.fields if typed.get(name, "").strip()}
        if (typed_in := typed.get(DRAWN_IN, "")) in LANGUAGES:  # A link may have been passed on.
            self.typed = {k: tool.fields[k].retyped(v, typed_in) for k, v in self.typed.items()}
        super().__init__(self.typed)
        self.fields = dict(tool.fields)  # Shared between requests: nothing changes a field.

    @property
    def main_fields(self) -> list[forms.BoundField]:
        folded = {name for group in self.tool.groups for name in group.names}
        return [self[name] for name in self.fields if name not in folded]

    def folded_groups(self) -> Iterator[tuple[FieldGroup, list[forms.BoundField], bool]]:
        for group in self.tool.groups:
            is_open = any(name in self.typed for name in group.names)
            yield group, [self[name] for name in group.names], is_open

    def outcome(self) -> ToolOutcome:
        if not self.is_valid():
            faults = (f"{self[name].label} — {errors[0]}" for name, errors in self.errors.items())
            return ToolOutcome(None, " ".join(faults), is_mistake=True)
        values: dict[str, Any] = self.cleaned_data
        fields = self.tool.fields.items()
        if blank := [quoted(f.label) for name, f in fields if f.is_needed and values[name] is None]:
            return ToolOutcome(
                None, typeset(_("Il reste à saisir : %(blank)s.") % {"blank": ", ".join(blank)})
            )
        try:
            return ToolOutcome(self.tool.work(**values))
        except NoAnswerError as error:
            return ToolOutcome(None, typeset(str(error)), is_mistake=True)
