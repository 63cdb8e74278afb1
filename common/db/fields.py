from typing import TYPE_CHECKING, Any

from django.db import models
from pydantic_core import from_json, to_json

FORMAT = 1

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


class StoredJSON(_Field):
    """JSON with its format version, kept as text.

    PostgreSQL's own JSON type reorders keys, which would reorder a form's levers and change the
    order of floating-point sums in a replay.
    """

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str | None:
        if value is None:
            return None
        text = to_json({"format": FORMAT, "data": value}).decode()
        if "NaN" in text or "Infinity" in text:
            from_json(text, allow_inf_nan=False)  # Raises, unless those were only words.
        return text

    def from_db_value(self, text: str | None, *context: object) -> Any:
        return read_stored(text)


def read_stored(text: str | None) -> Any:
    if text is None:
        return None
    stored = from_json(text)
    if stored["format"] != FORMAT:
        raise ValueError(f"stored format {stored['format']} is not this release's ({FORMAT})")
    return stored["data"]
