from collections.abc import Iterable
from functools import cache
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from arena.scenarios.contract import (
    Choice,
    Json,
    Manifest,
    Position,
    Promise,
    Rules,
    Scenery,
    Scorer,
)
from arena.scenarios.minuit.clock import PACES
from arena.scenarios.minuit.rules.books import ACCOUNT_NAMES
from arena.scenarios.minuit.scenario import MinuitRules
from arena.scenarios.situations import read_situations
from arena.scenarios.translations import in_every_language
from common.content import read_folder

KEY = "minuit"


@cache
def parameters() -> Json:
    return in_every_language(_read)


def _read(language: str) -> Json:
    folder = Path(__file__).parent
    files = read_folder(folder / "data", language).values()
    tables = {key: value for file in files for key, value in file.items()}
    return tables | {"situations": read_situations(folder / "situations", language)}


def _live_position(game_id: int) -> Position:
    from arena.scenarios.minuit.live import finish_day  # The manifest loads before the models.

    return finish_day(game_id)


def _own_opening(rules: Rules, company: Json, seed: int, key: str) -> Json:
    assert isinstance(rules, MinuitRules)
    return rules.own_opening(company, seed, key)


def _promises(frozen: Json, score: Scorer, full: bool) -> Iterable[Promise]:
    from arena.scenarios.minuit.calibration import promises

    return promises(frozen, full)


MANIFEST = Manifest(
    key=KEY,
    title="Minuit",
    summary=_(
        "Dirigez en direct une agence de spectacle\u00a0: placez vos artistes, "
        "choisissez vos contrats, gagnez des duels et gardez votre troupe. Un "
        "tour dure une journée de jeu."
    ),
    parameters=parameters,
    rules=MinuitRules,
    accent="violet",
    play_screen="minuit:agency",
    promises=_promises,
    urls="arena.scenarios.minuit.urls",
    accounts=ACCOUNT_NAMES,
    choices=(
        Choice(
            "pace",
            _("Rythme"),
            {str(seconds): label for seconds, label in PACES.items()},
            _("Vous pourrez le changer, et mettre l’horloge en pause."),
            in_solo=False,
        ),
        Choice(
            "poaching",
            _("Débauchage entre agences"),
            {"on": _("Autorisé"), "off": _("Interdit")},
        ),
        Choice(
            "skill",
            _("Gains des jeux d’adresse"),
            {
                "left_out": _("Hors de l’IPG et des notes"),
                "counted": _("Comptés dans l’IPG"),
            },
            _("Le Cash gagné aux billes et aux grilles."),
            in_solo=False,
        ),
    ),
    scenery=Scenery(cover="minuit/cover.html"),
    level_label=_("Point de départ"),
    level_help=_(
        "Une agence établie a déjà ouvert tous les jeux ; une grande maison peut "
        "viser le Prestige et l’Acte III."
    ),
    fixed_period="month",  # Only for dating the books: game day n is the nth of January.
    has_vat=False,
    live_position=_live_position,
    own_opening=_own_opening,
)
