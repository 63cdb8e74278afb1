"""A closed round as its team is told it: a verdict, three figures and what mattered most."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.notices import Remark, remarks
from arena.economy.results.cash_bridge import CashBridge, cash_bridge
from arena.economy.results.highlight import Highlight, highlight, is_notable
from arena.economy.results.indicators import History, KeyFigure, key_figure
from arena.economy.standpoint import standpoint
from arena.economy.volumes import Figures
from arena.models import Game, Team, Turn


class RoundVerdict(NamedTuple):
    tone: str  # "good", "mixed" or "bad".
    text: str


class RoundStory(NamedTuple):
    history: History  # Each round's facts, up to this one.
    verdict: RoundVerdict
    figures: list[KeyFigure]
    bridge: CashBridge
    highlight: Highlight
    remarks: list[Remark]
    events: list[str]  # The keys of those that acted on the round.
    has_studies: bool

    @property
    def facts(self) -> Figures:
        return self.history[-1]


def round_story(game: Game, team: Team, number: int) -> RoundStory:
    past = standpoint(game, team).past[:number]
    turn, history = past[-1], [each.facts for each in past]
    facts = turn.facts
    bridge = cash_bridge(turn.opening_balances, facts)
    before = history[-2] if number > 1 else {"net_cash": bridge.opening_cash}
    return RoundStory(
        history,
        verdict(history, bridge),
        [
            key_figure(key, facts[key], before.get(key))
            for key in ("revenue", "net_income", "net_cash")
        ],
        bridge,
        highlight(history, bridge),
        [*_unsubmitted(turn.source), *remarks(turn.notices)],
        turn.events,
        turn.has_studies,
    )


def verdict(history: History, bridge: CashBridge) -> RoundVerdict:
    facts, result = history[-1], bridge.result
    earlier = [each["net_income"] for each in history[:-1]]
    change = result - earlier[-1] if earlier else 0
    has_moved = is_notable(change, facts)
    if result < 0:
        if bridge.closing_cash < 0:
            return RoundVerdict("bad", _("Une perte, et un compte à découvert."))
        if has_moved and change > 0:
            return RoundVerdict("mixed", _("Encore une perte, mais plus petite."))
        return RoundVerdict("bad", _("Vous perdez de l’argent."))
    if not result:
        return RoundVerdict("mixed", _("Ni gain, ni perte."))
    if bridge.closing_cash < 0:
        return RoundVerdict("mixed", _("Un bénéfice, mais un compte à découvert."))
    if earlier and earlier[-1] < 0:
        return RoundVerdict("good", _("Vous voilà en bénéfice !"))
    if bridge.change < 0 and is_notable(bridge.change, facts):
        return RoundVerdict("mixed", _("Un bénéfice, mais la trésorerie baisse."))
    if has_moved and result > max(earlier):
        return RoundVerdict("good", _("Votre meilleur tour !"))
    if has_moved and change < 0:
        return RoundVerdict("mixed", _("Un bénéfice, mais plus petit."))
    return RoundVerdict("good", _("Vous gagnez de l’argent."))


def _unsubmitted(source: str) -> list[Remark]:
    match source:
        case Turn.Source.DRAFT:
            text = _("Votre équipe n’avait pas validé : son dernier brouillon a été joué.")
        case Turn.Source.REPEATED:
            text = _(
                "Votre équipe n’avait rien validé : sa décision précédente a été reconduite, sans "
                "les opérations ponctuelles."
            )
        case Turn.Source.SUGGESTED:
            text = _("Votre équipe n’avait rien validé : le plan suggéré a été joué.")
        case _:
            return []
    return [Remark("warning", text)]
