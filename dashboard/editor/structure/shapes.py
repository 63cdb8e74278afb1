"""The form of a scenario's data, read from the engine's own schema."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.schema import euros_to_cents
from arena.scenarios.formulas import Formula, Template
from arena.scenarios.nouns import Noun
from arena.scenarios.situations import Situation
from common.languages import SOURCE_LANGUAGE

NUMBERS = ("money", "whole", "number")
TEXTS = ("text", "formula", "template")
GROUPS = ("record", "row", "mapping", "list")

_BY_TYPE = {bool: "flag", int: "whole", float: "number", str: "text"}
_BY_VALIDATOR = {
    euros_to_cents: "money",
    get_args(Formula)[1].func: "formula",
    get_args(Template)[1].func: "template",
}
_LIMITS = ("ge", "gt", "le", "lt", "min_length")


class Scenario(Economy):
    language: str = SOURCE_LANGUAGE
    noun: Noun | None = None
    situations: dict[str, Situation] = {}


@dataclass(frozen=True)
class Shape:
    """A record and a row have `parts`; a mapping and a list have one `item`."""

    kind: str  # One of the above, or flag, choice or either.
    parts: Mapping[Any, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None
    key: "Shape | None" = None
    options: Sequence[Any] = ()  # A choice's values, or the shapes that `either` accepts.
    limits: Mapping[str, float] = field(default_factory=dict)
    is_required: bool = True
    is_nullable: bool = False
    default: Any = None


@cache
def scenario_shape() -> Shape:
    return shape_of(Scenario)


def shape_of(annotation: Any, marks: Sequence[Any] = ()) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return shape_of(arguments[0], [*arguments[1:], *marks])
    if origin in (Union, UnionType):
        members = [shape_of(each, marks) for each in arguments if each is not NoneType]
        return dataclasses.replace(_one_of(members), is_nullable=NoneType in arguments)
    marks = [each for m in marks for each in (m.metadata if isinstance(m, FieldInfo) else [m])]
    limits = {name: getattr(m, name) for m in marks for name in _LIMITS if hasattr(m, name)}
    if origin is Literal:
        return Shape("choice", options=arguments)
    if origin is dict:
        key, item = map(shape_of, arguments)
        return Shape("mapping", item=item, key=key, limits=limits)
    if origin is tuple and arguments[-1] is not Ellipsis:
        return Shape("row", dict(enumerate(map(shape_of, arguments))))
    if origin in (tuple, list, frozenset):
        return Shape("list", item=shape_of(arguments[0]), limits=limits)
    if issubclass(annotation, BaseModel):
        return Shape("record", {k: _field(each) for k, each in annotation.model_fields.items()})
    kinds = [_BY_VALIDATOR[m.func] for m in marks if getattr(m, "func", None) in _BY_VALIDATOR]
    return Shape(kinds[0] if kinds else _BY_TYPE[annotation], limits=limits)


def _one_of(members: list[Shape]) -> Shape:
    if len(members) == 1:
        return members[0]
    if all(each.kind == "choice" for each in members):
        return Shape("choice", options=[value for each in members for value in each.options])
    return Shape("either", options=members)


def _field(info: FieldInfo) -> Shape:
    shape = shape_of(info.annotation, info.metadata)
    if info.is_required():
        return shape
    default = None if shape.kind in GROUPS else info.default
    if shape.kind == "money" and default:
        default /= 100
    return dataclasses.replace(shape, is_required=False, default=default)
