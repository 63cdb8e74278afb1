from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.db.models.base import ModelState


class BusyModel(models.Model):
    """Read for every page, so filled as unpickling would: with no `__init__`, nor its signals."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **_: Any
    ) -> Self:
        row = cls.__new__(cls)
        row.__dict__.update(zip(field_names, values, strict=True))
        row._state = ModelState()
        row._state.adding, row._state.db = False, db
        return row
