"""What the forms call each field, and the limits that the editor adds to the schema's."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from arena.economy.world import FAMILY_NAMES, TRAIT_NAMES
from arena.engine.inputs.parameters import MODIFIERS
from arena.engine.inputs.schema import Data, Item
from arena.scenarios.contract import Json
from arena.scenarios.formulas import Prose, typeset
from arena.scenarios.nouns import with_product_named
from common.content import per_language, read_content
from common.wording import labelled
from pedagogy.cards import concepts, decision_models
from pedagogy.exercises.words.titles import TITLES

NAMING_FIELDS = ("title", "name", "label", "customer")
UNWRITTEN = "to_be_written"  # In a draft, a text or a formula that a form shows as empty.


class FieldWording(Data):
    label: Prose = ""  # A field with none stays off the forms.
    help: Prose = ""
    unit: str = ""  # With "%", the form shows a hundred times the stored value.
    counts_sales: bool = False  # Its unit is the product's own word, if all products share one.
    min: float | None = None
    max: float | None = None  # For a text, its length; for a collection, its size.
    cents: bool = False  # It may be an amount, so it has two decimals at most.
    long: bool = False
    among: str = ""  # The vocabulary that its value, or a mapping's keys, come from.
    fixed: bool = False  # It stays as in the scenario that was copied.
    lever: str = ""  # It matters, and shows, only in a scenario that has this lever.
    needs: str = ""  # It matters, and shows, only in a scenario that has this part.
    unless: str = ""  # Or only in one that lacks this part.
    if_set: bool = False  # It shows only where the scenario has it.
    stocked: bool = False  # It matters, and shows, only in a trade that keeps a stock.
    grows: bool = False  # Entries can be added and removed.
    several_products: bool = False  # It shows only in a scenario that has more than one.
    scales: Literal["price", "round price", "volume", "lot"] | None = None  # See rescaling.py.


class FormChapter(Item):
    title: Prose
    parts: tuple[str, ...]


class Book(Data):
    chapters: tuple[FormChapter, ...]
    fields: dict[str, FieldWording]  # By path, with * for any entry of a collection.
    names: dict[str, dict[str, Prose]]
    facts: dict[str, Prose]
    trade_facts: dict[str, dict[str, Prose]]
    tricks: dict[str, tuple[Prose, Prose]]  # Each one's name, and what closes it.
    rules: dict[str, Prose]  # The words for each of the schema's own refusals.


@per_language
def book(language: str) -> Book:
    return Book.model_validate(read_content(Path(__file__).with_suffix(".toml"), language))


def vocabulary(name: str, scenario: Json) -> Mapping[str, str]:
    """Keys, with their labels. `scenario` has the right shape, but may be incoherent."""
    if name in ("concepts", "models"):
        cards = concepts() if name == "concepts" else decision_models()
        return {key: card.name for key, card in cards.items()}
    if name in ("families", "traits"):
        names = FAMILY_NAMES if name == "families" else TRAIT_NAMES
        return {key: str(label) for key, label in names.items()}
    if name == "exercises":
        return {key: str(title) for key, title in TITLES.items()}
    if name == "modifiers":
        known = book().names[name]
        return {key: known.get(key, key) for key in sorted(MODIFIERS)} | {
            f"{effect}.{key}": typeset(labelled(known[effect], segment))
            for effect in ("demand", "attraction")
            for key, segment in vocabulary("segments", scenario).items()
        }
    if name in book().names:
        return book().names[name]
    return {
        key: readable(name_of(entry), scenario) or key
        for key, entry in scenario.get(name, {}).items()
    }


def readable(text: str, scenario: Json) -> str:
    """With the product's name for its fields, unless the product is the very thing at fault."""
    if "[" in text:
        with suppress(AttributeError, LookupError, StopIteration, TypeError, ValueError):
            return str(with_product_named(text, scenario))
    return text


def name_of(entry: object) -> str:
    if isinstance(entry, dict):
        for key in NAMING_FIELDS:
            if isinstance(name := entry.get(key), str) and name.strip():
                return name
    return ""
