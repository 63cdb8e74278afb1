"""The decisions that stand out in a team's game, and who took each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import label_of, value_in
from arena.economy.deciding.desks import ESTIMATE
from arena.economy.deciding.played import as_funded, played_summary
from arena.economy.deciding.typed_levers import show_value
from arena.economy.portfolio.presence import ignored_in
from arena.engine.inputs.levers import Control, Value
from arena.models import Game, Team, Turn
from arena.scenarios.economy import EconomyRules
from common.wording import labelled

# How much a decision matters beside its relative size. A tenth off the price is a large move.
STAKES = {"price": 5, "machines": 2, "borrowing": 1.5, "equity": 1.5, "production": 1.5}
STAKES |= {"entry": 3, "performance": 2, "withdraw": 2, "automation": 2}
STUDY_STAKE, ACT_SIZE, FIRST_SIZE = 0.2, 0.5, 0.03
DECIDED = (Turn.Source.SUBMITTED, Turn.Source.DRAFT)


class Move(NamedTuple):
    rules: EconomyRules
    turn: Turn
    earlier: Turn | None
    control: Control
    before: Value | None  # None for a one-off act, and in the first round.
    weight: float

    @property
    def label(self) -> str:
        return label_of(self.rules.setup, self.control)

    @property
    def change(self) -> str:
        """With what was carried out, where the bank or the workshop could not follow."""
        value = dict(played_summary(self.rules, self.turn)).get(self.label) or show_value(
            self.control, value_in(self.turn.played, self.control)
        )
        if self.before is None:
            return value
        before = show_value(self.control, self.before)
        return _("de %(before)s à %(after)s") % {"before": before, "after": value}

    @property
    def sentence(self) -> str:
        decision = labelled(self.label, self.change)
        return _("Tour %(round)s. %(decision)s.") % {
            "round": self.turn.number,
            "decision": decision,
        }

    @property
    def setter(self) -> int | None:
        """The seat that last changed this lever in this round."""
        seat_id: int | None = self.turn.setters.get(self.control.name, ("", None))[1]
        return seat_id


def closed_turns(game: Game, team: Team) -> list[Turn]:
    return list(team.turns.filter(number__lt=game.open_round).defer("opening", "measures", "draft"))


def moves_of(game: Game, turns: Sequence[Turn]) -> list[Move]:
    """The weightiest first. A round that the team let pass has none."""
    rules = game.economy_rules
    assert rules
    moves = [
        move
        for earlier, turn in zip([None, *turns], turns, strict=False)
        if turn.source in DECIDED
        for move in _moves_in(rules, turn, earlier)
    ]
    return sorted(moves, key=lambda move: -move.weight)


def varied(moves: Sequence[Move], count: int) -> list[Move]:
    """The first ones, but no lever twice while another is left."""
    firsts: dict[str, Move] = {}
    for move in moves:
        firsts.setdefault(move.control.key, move)
    others = (move for move in moves if firsts[move.control.key] is not move)
    return [*firsts.values(), *others][:count]


def _moves_in(rules: EconomyRules, turn: Turn, earlier: Turn | None) -> Iterator[Move]:
    # A team that carries on with what the bank had cut it down to has changed nothing.
    funded = as_funded(earlier.played, earlier.details) if earlier else {}
    idle = ignored_in(rules.setup, turn.facts)
    was_idle = ignored_in(rules.setup, earlier.facts) if earlier else ()
    for control in (each for each in rules.setup.open_controls if each.name not in idle):
        value = value_in(turn.played, control)
        has_past = earlier and control.name not in was_idle
        before = value_in(funded, control) if has_past and control.lever.recurs else None
        is_kept = earlier and before is not None and value == value_in(earlier.played, control)
        if control.key == ESTIMATE or value == before or is_kept:
            continue
        if isinstance(value, int) and isinstance(before, int):
            size = abs(value - before) / max(abs(value), abs(before))
        elif control.lever.recurs and not has_past:
            size = FIRST_SIZE if value else 0
        else:
            size = ACT_SIZE if before is not None or value != control.neutral else 0
        if size:
            stake = STUDY_STAKE if control.key.startswith("study") else STAKES.get(control.key, 1)
            yield Move(rules, turn, earlier, control, before, size * stake)
