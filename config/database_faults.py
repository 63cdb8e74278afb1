"""Why the database failed, in words for whoever runs a command."""

import sqlite3

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

DAMAGED = gettext_lazy("La base de données est abîmée\u00a0: restaurez la dernière sauvegarde.")


def is_damage(error: BaseException) -> bool:
    """As opposed to a database that is busy, or a disk that is full."""
    return _sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def database_fault(error: BaseException) -> str:
    if is_damage(error):
        return str(DAMAGED)
    name = settings.DATABASES["default"]["NAME"]
    match _sqlite_code(error):
        case sqlite3.SQLITE_FULL:
            return _(
                "La base de données %(name)s ne peut plus grandir : son disque est plein. Libérez "
                "de la place."
            ) % {"name": name}
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return _(
                "La base de données %(name)s est protégée en écriture : changez ses droits."
            ) % {"name": name}
    return _("La base de données %(name)s est inutilisable : %(error)s") % {
        "name": name,
        "error": error,
    }


def _sqlite_code(error: BaseException) -> int:
    return getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
