class AuditError(Exception):
    """The file does not prove what it says. The message, in French, tells where."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AuditError(otherwise)
