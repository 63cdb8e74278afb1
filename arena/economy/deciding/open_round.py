"""What the decision page is drawn from: one team's open round."""

import secrets
from typing import cast

from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import DecisionSheet, value_in
from arena.economy.deciding.desks import ESTIMATE, Desks, desks_of
from arena.economy.deciding.terms import terms_by_lever
from arena.economy.standpoint import open_turn, standpoint
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Decision, recurring
from arena.engine.inputs.plan import admitted
from arena.engine.planning.suggestion import plan_volumes, suggested_plan
from arena.games.rounds.drafts import Stamp
from arena.models import Game, Team
from arena.scenarios.economy import EconomyRules
from common.numbers import number


class OpenRound:
    def __init__(self, game: Game, team: Team) -> None:
        self.rules = cast(EconomyRules, game.rules)
        self.team, self.setup, self.number = team, self.rules.setup, game.open_round
        self.turn = open_turn(team)
        self.past, self.outlook = standpoint(game, team)

    @property
    def last(self) -> Decision | None:
        """What was played in the round before."""
        return self.past[-1].played if self.past else None

    def new_stamp(self, decision: Decision | None = None) -> Stamp:
        """For a page that shows this decision."""
        controls = self.setup.open_controls if decision is not None else ()
        shown = {control.name: value_in(decision or {}, control) for control in controls}
        page = secrets.token_hex(8)
        return Stamp(self.number, self.team.pk, self.turn.draft_version, page, shown)

    def suggestion(self, answer: str) -> Decision:
        """The suggested plan, as far as the bank funds it, so that it can always be submitted.

        It suggests no answer to an offer, so it keeps the team's, and plans its volumes for it."""
        plan = suggested_plan(self.outlook)
        if answer:
            plan |= {ANSWER: answer}
            plan = admitted(self.setup, plan | plan_volumes(self.outlook, plan))
        return {**plan, **self.outlook.funding(plan).cuts()}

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

    def desks(self, sheet: DecisionSheet) -> Desks:
        offer = self.outlook.offer(sheet.decision or self.starting_point())
        terms = terms_by_lever(self.outlook, offer)
        if self.past and ESTIMATE in terms:  # With several products, each has its own name.
            demand = number(self.past[-1].facts["demand"])
            terms[ESTIMATE].append(_("Dernière demande\u00a0: %(units)s.") % {"units": demand})
        return desks_of(self.setup, sheet, terms, self.last)
