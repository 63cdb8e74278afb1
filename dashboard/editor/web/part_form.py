"""The form for one part of a scenario, built from its shape. What it does not show is kept."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.wording import labelled
from dashboard.editor.structure.places import FaultError, Key, Path, Place
from dashboard.editor.structure.wording import UNWRITTEN, readable
from dashboard.editor.web.inputs import TextField, input_for, label_with_unit

# Given where its value will stand, a reader returns that value, or None to leave it out.
Reader = Callable[[Path], Any]


@dataclass
class Block:
    title: str
    help: str = ""
    fields: list[forms.BoundField] = field(default_factory=list)
    blocks: list["Block"] = field(default_factory=list)
    is_folded: bool = False

    @property
    def all_fields(self) -> list[forms.BoundField]:
        return [*self.fields, *(each for block in self.blocks for each in block.all_fields)]

    @property
    def is_open(self) -> bool:
        return any(each.errors or _is_changed(each) for each in self.all_fields)


def fingerprint(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


class PartForm(forms.Form):
    use_required_attribute = False

    def __init__(self, data: Any, place: Place) -> None:
        super().__init__(data)
        self.place = place
        self._field_at: dict[Path, str] = {}
        self.block = Block(place.label)
        self._read = self._fill(self.block, place, "f")

    def value(self) -> Any:
        """The part as it was typed."""
        return self._read(self.place.path) or type(self.place.value)()

    def blame(self, fault: FaultError) -> None:
        for length in range(len(fault.path), 0, -1):
            if name := self._field_at.get(fault.path[:length]):
                self.add_error(name, fault.cause)
                return
        self.add_error(None, str(fault))

    def _add(self, block: Block, name: str, made: forms.Field) -> None:
        self.fields[name] = made
        block.fields.append(self[name])

    def _input(self, block: Block, place: Place, name: str, made: forms.Field) -> Reader:
        self._add(block, name, made)

        def read(path: Path) -> Any:
            self._field_at[path] = name
            return self.cleaned_data[name] if _is_changed(self[name]) else place.value

        return read

    def _part(self, block: Block, place: Place, name: str) -> Reader:
        if not place.is_shown:
            return lambda path: place.value
        if made := input_for(place):
            return self._input(block, place, name, made)
        if place.shape.is_nullable:
            entry = self._entry(block, place, name)
            return lambda path: entry(path[:-1], path[-1])[1]
        inner = Block(place.label, place.wording.help)
        read = self._fill(inner, place, name)
        if inner.all_fields:
            block.blocks.append(inner)
        return read

    def _fill(self, block: Block, place: Place, name: str) -> Reader:
        shape = place.shape
        is_list = shape.kind in ("list", "row")
        if shape.item and place.wording.grows:
            keys = [*place.keys, len(place.keys) if is_list else ""]
            entries = [
                self._entry(block, place.child(k), f"{name}-{i}") for i, k in enumerate(keys)
            ]
        else:
            parts = [place.child(key) for key in _fixed_keys(place)]
            entries = [
                _keyed(self._part(block, part, f"{name}-{part.path[-1]}"), part.path[-1])
                for part in parts
            ]

        def read(path: Path) -> Any:
            found: dict[Key, Any] = {}
            for entry in entries:
                key, value = entry(path, len(found))
                if value is None:
                    continue
                if key in found:
                    raise FaultError(place, _("deux lignes portent le même nom"))
                found[key] = value
            if not found:
                is_kept = shape.is_required and place.value is not None
                return type(place.value)() if is_kept else None
            if shape.kind == "row":
                return [found.get(index) for index in shape.parts]
            # In the stored order, so that saving without a change changes nothing.
            return list(found.values()) if is_list else _in_order(found, place)

        return read

    def _entry(
        self, parent: Block, place: Place, name: str
    ) -> Callable[[Path, Key], tuple[Key, Any]]:
        """One that can be removed or, if it does not exist yet, added by filling it in."""
        assert place.parent
        is_new, is_keyed = place.value is None, place.parent.shape.kind == "mapping"
        kind = place.wording.label
        block = Block(
            _("Ajouter\u00a0: %(kind)s") % {"kind": kind.lower()} if is_new else place.label
        )
        block.help = "" if place.parent.shape.item else place.wording.help
        parent.blocks.append(block)
        if is_keyed:
            self._add(block, f"{name}-key", _key_input(place.parent, place.path[-1]))
        if made := input_for(place):
            made.label = label_with_unit(kind, place)
            read = self._input(block, place, name, made)
        else:
            read = self._fill(block, place, name)
            is_named = is_keyed and place.parent.wording.among  # Its title is already that name.
            if not (is_new or is_named) and isinstance(first := block.fields[0].initial, str):
                block.title = labelled(block.title, readable(first, place.scenario))
        # What a team reads in place of the story stays in view, and so does what is left to write.
        is_pending = any(each.value == UNWRITTEN for each in place.walk())
        is_detail = place.path[0] == "situations" and place.path[-1] != "otherwise"
        block.is_folded = is_new or (is_detail and not is_pending)
        if not is_new:
            removal = forms.BooleanField(label=_("Retirer"), required=False)
            self._add(block, f"{name}-remove", removal)

        def entry(path: Path, key: Key) -> tuple[Key, Any]:
            if self.cleaned_data.get(f"{name}-remove") or (is_new and not block.is_open):
                return key, None
            if is_keyed and not (key := self.cleaned_data[f"{name}-key"]):
                raise FaultError(place.parent or place, _("une ligne n’a pas de nom"))
            if (value := read((*path, key))) is None:
                raise FaultError(place.parent or place, _("une ligne est restée vide"))
            return key, value

        return entry


def _keyed(read: Reader, key: Key) -> Callable[[Path, Key], tuple[Key, Any]]:
    return lambda path, _: (key, read((*path, key)))


def _fixed_keys(place: Place) -> Sequence[Key]:
    if place.shape.item and place.shape.item.kind in ("mapping", "row") and place.shape.key:
        return place.shape.key.options or place.keys
    return list(place.shape.parts) or place.keys


def _in_order(found: dict[Key, Any], place: Place) -> dict[Key, Any]:
    return {key: found[key] for key in (*place.keys, *found) if key in found}


def _key_input(mapping: Place, key: Key) -> forms.Field:
    if not mapping.wording.among:
        return TextField(label=_("Nom"), initial=key, required=False)
    choices = [("", "—"), *mapping.names.items()]
    return forms.ChoiceField(label=_("Pour"), choices=choices, initial=key, required=False)


def _is_changed(bound: forms.BoundField) -> bool:
    form = bound.form
    if not form.is_bound or bound.errors:
        return False
    return bool(form.cleaned_data[bound.name] != bound.field.clean(bound.initial))
