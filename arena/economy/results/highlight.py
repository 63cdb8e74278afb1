"""The one thing that mattered most in a round. Each candidate has a stake in euros, and the largest
wins. It reads published figures alone, so the results and the lesson always agree."""

from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from arena.economy.results.cash_bridge import CashBridge, step_words
from arena.economy.results.indicators import History, shown_change
from arena.economy.volumes import Figures, why_unmet
from common.languages import ngettext
from common.numbers import euros, number

Topic = Literal["cash", "result", "missed", "earnings"]

NOTABLE = 0.02  # Of the fixed costs. A smaller stake is not worth a lesson.


class Highlight(NamedTuple):
    topic: Topic
    headline: str
    why: str = ""  # A move of the result is explained by the debrief's replays.


def is_notable(amount: float, facts: Figures) -> bool:
    return abs(amount) >= max(100, NOTABLE * facts["fixed_costs"])


def missed_margin(facts: Figures) -> int:
    """What the customers turned away would have left, at the round's mean margin."""
    if not facts["sold"]:
        return 0
    return max(0, round(facts["unmet"] * facts["contribution"] / facts["sold"]))


def stakes(history: History, bridge: CashBridge) -> dict[Topic, float]:
    facts = history[-1]
    return {
        "cash": abs(bridge.own_gap),
        "earnings": max(0, -bridge.result),
        "result": abs(bridge.result - history[-2]["net_income"]) if history[1:] else 0,
        # A margin that might have been is never the lesson of a round that the bank had to save.
        "missed": 0 if "rescue" in bridge.steps else missed_margin(facts),
    }


def highlight(history: History, bridge: CashBridge) -> Highlight:
    facts, at_stake = history[-1], stakes(history, bridge)
    topic = max(at_stake, key=at_stake.__getitem__)
    if not is_notable(at_stake[topic], facts):
        return _cash_followed(bridge) if is_notable(bridge.change, facts) else _earnings(facts)
    match topic:
        case "cash":
            return _cash_gap(bridge)
        case "result":
            return _result_move(facts, history[-2])
        case "missed":
            return _missed(facts)
    return _earnings(facts)


def _cash_gap(bridge: CashBridge) -> Highlight:
    steps, way = bridge.shown_steps(), 1 if bridge.own_gap > 0 else -1
    is_rescued = steps.pop("rescue", None) is not None
    key = max(steps, key=lambda each: way * steps[each])
    return Highlight("cash", *step_words(key, steps[key], is_rescued=is_rescued))


def _cash_followed(bridge: CashBridge) -> Highlight:
    change = euros(bridge.shown_change, signed=True)
    return Highlight(
        "cash",
        _("Votre trésorerie a varié de %(amount)s.") % {"amount": change},
        _("Elle a suivi votre résultat. Ce n’est pas toujours le cas."),
    )


def _result_move(facts: Figures, before: Figures) -> Highlight:
    change = shown_change(facts["net_income"], before["net_income"], "euros")
    headline = (
        _("Votre résultat a gagné %(amount)s en un tour.")
        if change > 0
        else _("Votre résultat a perdu %(amount)s en un tour.")
    )
    return Highlight("result", headline % {"amount": euros(abs(change))})


def _missed(facts: Figures) -> Highlight:
    unmet = int(facts["unmet"])
    headline = ngettext(
        "%(count)s vente manquée : environ %(amount)s de marge perdue.",
        "%(count)s ventes manquées : environ %(amount)s de marge perdue.",
        unmet,
    )
    margin = missed_margin(facts)
    rough = round(margin, 3 - len(str(margin)))  # Three figures: it is an estimate.
    return Highlight(
        "missed",
        headline % {"count": number(unmet), "amount": euros(rough)},
        _("Des clients voulaient acheter. Vous les avez refusés, %(reason)s.")
        % {"reason": why_unmet(facts)},
    )


def _earnings(facts: Figures) -> Highlight:
    result = facts["net_income"]
    if result >= 0:
        headline = _("Tout payé, il vous reste %(amount)s.")
        why = _("Chaque vente laisse une marge. Ensemble, elles couvrent vos charges fixes.")
    else:
        headline = _("Il a manqué %(amount)s pour couvrir vos charges.")
        why = _("Vos ventes laissent trop peu de marge. Les charges fixes, elles, restent à payer.")
        if not facts["sold"]:
            why = _("Vous n’avez rien vendu. Les charges fixes, elles, restent à payer.")
        elif facts["contribution"] <= 0:
            why = _("Vos ventes ne paient même pas ce qu’elles coûtent.")
        elif facts["operating_result"] >= 0:
            why = _("Votre activité gagne de l’argent, mais les intérêts et l’impôt prennent plus.")
    return Highlight("earnings", headline % {"amount": euros(abs(result))}, why)
