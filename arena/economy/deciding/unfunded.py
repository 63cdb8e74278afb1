"""Why the bank would not fund a decision, in words."""

from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.typed_levers import show_value
from arena.engine.finance.funding import borrowing_room
from arena.engine.inputs.levers import Decision
from arena.engine.planning.forecast import Outlook
from common.numbers import euros


class Unfunded(NamedTuple):
    reason: str
    levers: dict[str, str]  # By control: a value that would pass, for `Sheet.flagged`.


def unfunded(outlook: Outlook, decision: Decision) -> Unfunded | None:
    funding = outlook.funding(decision)
    if not (cuts := funding.cuts()):
        return None
    reason = _(
        "Vous engagez %(needed)s, et votre banque n’en finance que %(available)s. "
        "Réduisez vos dépenses de %(excess)s pour pouvoir valider."
    ) % {
        "needed": euros(funding.needed),
        "available": euros(funding.available),
        "excess": euros(100 * ceil(funding.excess / 100)),
    }
    controls = {control.name: control for control in outlook.setup.open_controls}
    if "borrowing" in controls and borrowing_room(outlook.setup, outlook.company.balances) > int(
        decision.get("borrowing", 0)
    ):
        reason += " " + _("Vous pouvez aussi emprunter.")
    return Unfunded(
        reason,
        {
            name: _("La banque ramènerait ce choix à %(value)s.")
            % {"value": show_value(controls[name], value)}
            for name, value in cuts.items()
        },
    )
