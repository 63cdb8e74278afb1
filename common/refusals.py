from common.languages import Text


class RefusedError(Exception):
    """A change that the rules do not allow. Its message is in French, for whoever asked."""

    field: str | None = None


class FieldRefusedError(RefusedError):
    """A refusal that one value caused, so that a form can show it at that field."""

    def __init__(self, field: str, message: Text) -> None:
        super().__init__(message)
        self.field = field
