"""Whether a game holds a general meeting, and the rubric that its jury marks."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from arena.games.activities import set_activity_options
from arena.models import Game

SWITCH = "meeting"
# A level is worth four points out of 20.
LEVELS = (
    _("Non traité"),
    _("Très insuffisant"),
    _("Insuffisant"),
    _("Satisfaisant"),
    _("Bien"),
    _("Excellent"),
)
TOP_LEVEL = len(LEVELS) - 1
USUAL_WORDS = {
    "accounts": (
        _("Lecture des comptes"),
        _("Les chiffres sont justes, et l’équipe explique son résultat et sa trésorerie."),
    ),
    "strategy": (
        _("Stratégie et décisions"),
        _("Les décisions suivent un cap, et chacune a sa raison."),
    ),
    "hindsight": (
        _("Recul et perspectives"),
        _("L’équipe reconnaît ses erreurs, et propose une suite réaliste."),
    ),
    "delivery": (
        _("Clarté de l’exposé"),
        _("Le plan se suit, les supports se lisent, le temps est tenu."),
    ),
    "answers": (
        _("Réponses aux questions"),
        _("L’élève répond sans notes, avec des chiffres et le vocabulaire de la gestion."),
    ),
}


class Criterion(BaseModel):
    """Its key never changes, so that no mark is lost when the rubric is adjusted."""

    key: str
    weight: int = 0  # At zero, it is left out.
    is_individual: bool = False
    own_label: str = ""  # The teacher's words. Without them, the usual ones are translated.
    own_hint: str | None = None

    @property
    def label(self) -> str:
        return self.own_label or str(USUAL_WORDS.get(self.key, ("", ""))[0])

    @property
    def hint(self) -> str:
        usual = USUAL_WORDS.get(self.key, ("", ""))[1]
        return str(usual if self.own_hint is None else self.own_hint)


class MeetingOptions(BaseModel):
    meeting_rubric: tuple[Criterion, ...] = (
        Criterion(key="accounts", weight=2),
        Criterion(key="strategy", weight=2),
        Criterion(key="hindsight", weight=2),
        Criterion(key="delivery", weight=1),
        Criterion(key="answers", weight=3, is_individual=True),
        *(Criterion(key=f"extra{number}") for number in (1, 2, 3)),
    )


def has_meeting(game: Game) -> bool:
    return bool(game.teacher_options.get(SWITCH))


def has_accounts(game: Game) -> bool:
    """There is something to report on: a closed round that was not for practice."""
    return game.closed_rounds > 0 and not game.in_practice


def all_criteria(game: Game) -> tuple[Criterion, ...]:
    return MeetingOptions.model_validate(game.teacher_options).meeting_rubric


def rubric_of(game: Game) -> list[Criterion]:
    return [each for each in all_criteria(game) if each.weight]


def set_rubric(game_id: int, criteria: Sequence[Criterion]) -> None:
    set_activity_options(game_id, meeting_rubric=[each.model_dump() for each in criteria])
