from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm


class RefusedError(Exception):
    """A change that the rules do not allow. Its message is in French, for whoever asked."""


class FieldRefusedError(RefusedError):
    """A refusal that one value caused, so that a form can show it at that field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def refusal_at_its_field(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        form.add_error(getattr(refusal, "field", None), str(refusal))
