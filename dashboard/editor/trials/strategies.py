"""The ways of playing that a test tries: honest ones, then the tricks that `calibrate` tries."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from arena.scenarios.calibration.games import Player
from arena.scenarios.calibration.players import bot, suggested, undecided
from arena.scenarios.calibration.tricks import CARTEL, TRICKS
from arena.scenarios.contract import Json, Options
from arena.scenarios.economy import EconomyRules
from dashboard.editor.structure.wording import book

STRATEGIES = 4
ORDINARY = "balanced"  # The bot from whose play each trick departs.


class Contender(NamedTuple):
    name: str
    kind: Literal["strategy", "suggested", "undecided", "trick"]
    player: Player
    advice: str = ""  # What closes the trick.
    is_collective: bool = False  # Every company plays it.


def rules_to_test(scenario: Json, options: Options) -> EconomyRules:
    """With the ordinary bot first. In a scenario that has none, its first bot stands in."""
    bots = dict(scenario["bots"])
    ordinary = bots.pop(ORDINARY if ORDINARY in bots else next(iter(bots)))
    return EconomyRules(scenario | {"bots": {ORDINARY: ordinary, **bots}}, options)


def contenders(rules: EconomyRules) -> list[Contender]:
    temperaments = list(rules.economy.bots.items())[:STRATEGIES]
    open_levers = {control.key for control in rules.setup.open_controls}
    if not rules.economy.holds_stock:
        open_levers.discard("production")
    return [
        *(Contender(each.name, "strategy", bot(key, is_strong=True)) for key, each in temperaments),
        Contender(_("Plan suggéré"), "suggested", suggested),
        Contender(_("Aucune décision"), "undecided", undecided),
        *(
            Contender(name, "trick", trick.play, advice, is_collective=trick is CARTEL)
            for trick in (*TRICKS, CARTEL)
            for name, advice in [book().tricks[trick.name]]
            if trick.lever in open_levers
        ),
    ]
