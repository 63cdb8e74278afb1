"""What the decision page is drawn from: one team's open round."""

import secrets
from functools import lru_cache
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from arena.economy.decision_sheet import Sheet, value_in
from arena.economy.desks import ESTIMATE, Desks, desks_of
from arena.economy.terms import terms_by_lever
from arena.engine.inputs.levers import Decision, recurring
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.suggestion import suggested_plan
from arena.games.rounds.drafts import Stamp, TooLateError
from arena.models import Game, Team, Turn
from arena.scenarios.economy import EconomyRules
from common.numbers import number


class _Standpoint(NamedTuple):
    outlook: Outlook
    past: list[tuple[Decision, dict[str, float]]]  # Each closed round's decision and facts.


@lru_cache(maxsize=512)
def _standpoint(rules: EconomyRules, slug: str, team_id: int, turn_id: int) -> _Standpoint:
    """Worked out once a turn: taking a round back deletes the turns that follow from it."""
    turns = Turn.objects.filter(team=team_id, pk__lte=turn_id)
    rows = list(turns.values_list("pk", "round__world", "opening", "played", "facts"))
    if not rows or rows[-1][0] != turn_id:
        raise _reopened()
    _pk, world, opening, *_results = rows[-1]
    past = [(played, facts) for *_start, played, facts in rows[:-1]]
    return _Standpoint(rules.outlook(world, opening, len(rows)), past)


def _reopened() -> TooLateError:
    return TooLateError(_("Ce tour n’est plus ouvert. Rechargez la page."))


class OpenRound:
    def __init__(self, game: Game, team: Team) -> None:
        self.rules = cast(EconomyRules, game.rules)
        self.team, self.setup, self.number = team, self.rules.setup, game.open_round
        if not team.open_turn:
            raise _reopened()
        self.turn = team.open_turn
        self.outlook, self.past = _standpoint(self.rules, game.slug, team.pk, self.turn.pk)

    @property
    def last(self) -> Decision | None:
        """What was played in the round before."""
        return self.past[-1][0] if self.past else None

    def new_stamp(self, decision: Decision | None = None) -> Stamp:
        """For a page that shows this decision."""
        controls = self.setup.open_controls if decision is not None else ()
        shown = {control.name: value_in(decision or {}, control) for control in controls}
        page = secrets.token_hex(8)
        return Stamp(self.number, self.team.pk, self.turn.draft_version, page, shown)

    def starting_point(self) -> Decision:
        """The draft; or last round's standing choices and estimate; or the suggested plan."""
        if self.turn.draft is not None:
            return dict(self.turn.draft)
        if (last := self.last) is None:
            return suggested_plan(self.outlook)
        decision = recurring(self.setup.open_controls, last)
        for product in self.setup.economy.products:
            name = self.setup.name_of("expected_sales", product)
            decision[name] = last.get(name) or suggested_plan(self.outlook)[name]
        return decision

    def desks(self, sheet: Sheet) -> Desks:
        offer = self.outlook.offer(sheet.decision or self.starting_point())
        terms = terms_by_lever(self.outlook, offer)
        if self.past and ESTIMATE in terms:  # With several products, each has its own name.
            demand = number(self.past[-1][1]["demand"])
            terms[ESTIMATE].append(_("Dernière demande\u00a0: %(units)s.") % {"units": demand})
        return desks_of(self.setup, sheet, terms, self.last)
