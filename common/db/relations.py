"""What a model's declaration says of its columns, and of the keys that lead to it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Field, ForeignKey, ManyToOneRel, Model, QuerySet


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    """In the table's order."""
    fields = model._meta.get_fields()
    return [each for each in fields if isinstance(each, Field) and not each.many_to_many]


def rows_pointing_to(target: Model) -> Iterator[tuple["ForeignKey[Any, Any]", QuerySet[Any]]]:
    """Each foreign key to its table, in any app, with the rows that name `target`."""
    for relation in target._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            key = relation.field
            yield key, key.model._base_manager.filter(**{key.name: target})
