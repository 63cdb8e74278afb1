"""The parts of a mark: the two that every game has, then those that features register."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.extensions import MARK_PARTS
from arena.models import Game
from common.languages import Text
from dashboard.reports.models import Scheme
from pedagogy.situations.options import situation_options

SITUATIONS, COMPANY = "situations", "company"
_WORDS = {
    SITUATIONS: (
        _("Situations"),
        _(
            "La moyenne de vos scores aux situations notées, indices déduits. Une situation "
            "sans réponse compte zéro."
        ),
    ),
    COMPANY: (
        _("IPG"),
        _(
            "L’IPG de votre équipe face aux objectifs du scénario, hors classement et hors "
            "Maîtrise. Le tour 2 compte deux fois, le tour 3 trois fois, et ainsi de suite."
        ),
    ),
}


class Part(NamedTuple):
    key: str
    share: int  # Per cent.
    is_collective: bool

    @property
    def label(self) -> Text:
        return self._words[0]

    @property
    def method(self) -> Text:
        return self._words[1]

    @property
    def _words(self) -> tuple[Text, Text]:
        return (_WORDS | {part.key: (part.label, part.method) for part in MARK_PARTS})[self.key]


def parts_of(game: Game, scheme: Scheme) -> list[Part]:
    """A part that is switched off stays for as long as it has a share, so that no mark moves."""
    return [
        Part(SITUATIONS, scheme.situations_share, situation_options(game).answers_by_team),
        Part(COMPANY, scheme.ipg_share, True),
        *(
            Part(part.key, share, part.is_collective)
            for part in MARK_PARTS
            if (share := scheme.shares.get(part.key, 0)) or part.is_offered(game)
        ),
    ]
