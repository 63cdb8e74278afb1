"""What a form or an address sent, as the rules take it."""

import re
from string import ascii_uppercase

from django.http import QueryDict
from django.utils.translation import gettext as _

from common.refusals import RefusedError

LONGEST_TRACE = 400
_WHOLE = re.compile(r"[0-9]{1,9}")


def cell_name(cell: int, size: int) -> str:
    """A letter for the column and a digit for the row, as on a spreadsheet."""
    return f"{ascii_uppercase[cell % size]}{cell // size + 1}"


class Sent:
    def __init__(self, data: QueryDict) -> None:
        self._data = data

    def text(self, name: str) -> str:
        return str(self._data.get(name, ""))

    def numbers(self, name: str) -> list[int]:
        return [int(text) for text in self._data.getlist(name) if _WHOLE.fullmatch(text)]

    def optional(self, name: str) -> int | None:
        return next(iter(self.numbers(name)), None)

    def number(self, name: str) -> int:
        if (value := self.optional(name)) is None:
            raise RefusedError(_("Il manque un choix : rien n’a été fait."))
        return value

    def cells(self, size: int) -> list[int]:
        text = self.text("cells")
        if len(text) > LONGEST_TRACE:
            raise RefusedError(_("Cette saisie est plus longue que la grille."))
        names = {cell_name(cell, size): cell for cell in range(size * size)}
        typed = re.findall(r"[^\s,;-]+", text.upper())
        if unknown := [name for name in typed if name not in names]:
            raise RefusedError(
                _("« %(unknown)s » n’est pas une case de la grille. Exemple : B3.")
                % {"unknown": unknown[0]}
            )
        return [names[name] for name in typed]
