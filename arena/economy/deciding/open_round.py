"""What the decision page is drawn from: one team's open round."""

import secrets
from typing import cast

from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import DecisionSheet, value_in
from arena.economy.deciding.desks import ESTIMATE, Desks, desks_of
from arena.economy.deciding.terms import terms_by_lever
from arena.economy.deciding.typed_levers import show_value
from arena.economy.portfolio.lever_terms import part_terms
from arena.economy.portfolio.presence import presence_of
from arena.economy.standpoint import open_turn, standpoint
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Decision, recurring
from arena.engine.inputs.plan import admitted
from arena.engine.planning.suggestion import plan_volumes, suggested_plan
from arena.extensions import LEVER_LOCKS, Lock
from arena.games.rounds.drafts import Stamp, merge_into
from arena.models import Game, Seat, Team
from arena.scenarios.economy import EconomyRules
from common.numbers import number


class OpenRound:
    def __init__(self, game: Game, team: Team, seat: Seat | None = None) -> None:
        self.rules = cast(EconomyRules, game.rules)
        self.team, self.setup, self.number = team, self.rules.setup, game.open_round
        self.turn = open_turn(team)
        self.past, self.outlook = standpoint(game, team)
        self.presence = presence_of(self.setup, self.outlook.company)
        self.locks: dict[str, Lock] = {}
        for locks_of in LEVER_LOCKS:
            self.locks = (locks_of(game, seat) if seat else {}) | self.locks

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

    def locked_values(self) -> Decision:
        if not self.locks:
            return {}
        decision, controls = self.starting_point(), self.setup.open_controls
        return {each.name: value_in(decision, each) for each in controls if each.name in self.locks}

    def trespasses(self, stamp: Stamp, typed: Decision) -> dict[str, str]:
        """The locked levers that saving this page would change, each with its reason."""
        if not self.locks:
            return {}
        whole, __ = merge_into(self.turn, stamp, typed)
        kept = self.locked_values()
        return {
            each.name: _("%(reason)s Remettez sa valeur\u00a0: %(value)s.")
            % {"reason": self.locks[each.name].reason, "value": show_value(each, kept[each.name])}
            for each in self.setup.open_controls
            if each.name in kept and whole[each.name] != kept[each.name]
        }

    def suggestion(self, answer: str) -> Decision:
        """The suggested plan, as far as the bank funds it, so that it can always be submitted.

        It suggests no answer to an offer, so it keeps the team's, and plans its volumes for it."""
        plan = suggested_plan(self.outlook)
        locked = self.locked_values()
        if answer or locked:
            plan |= {ANSWER: answer, **locked}
            plan = admitted(self.setup, {**plan, **plan_volumes(self.outlook, plan), **locked})
        return {**plan, **self.outlook.funding(plan).cuts(), **locked}

    def starting_point(self) -> Decision:
        """The draft; or last round's standing choices and estimate; or the suggested plan."""
        draft = self.turn.draft
        if draft is not None and self.turn.draft_page:
            return dict(draft)
        estimates = [each.name for each in self.setup.open_controls if each.key == ESTIMATE]
        if draft is not None and any(map(draft.get, estimates)):
            return dict(draft)
        fresh = self._before_any_draft(estimates)
        # A round that the team let pass, then was reopened, comes back with no estimate.
        return fresh if draft is None else draft | {name: fresh[name] for name in estimates}

    def _before_any_draft(self, estimates: list[str]) -> Decision:
        if (last := self.last) is None:
            return suggested_plan(self.outlook)
        decision = recurring(self.setup.open_controls, last)
        decision |= {name: last.get(name, 0) for name in estimates}
        # What is on sale for the first time has no last round to start from.
        idle, fresh = self.presence
        if missing := fresh | {name for name in estimates if not decision[name]} - idle:
            suggested = suggested_plan(self.outlook)
            decision |= {name: suggested[name] for name in missing}
        return decision

    def desks(self, sheet: DecisionSheet) -> Desks:
        offer = self.outlook.offer(sheet.decision or self.starting_point())
        terms = terms_by_lever(self.outlook, offer)
        if self.past and ESTIMATE in terms:  # With several products, each has its own name.
            demand = number(self.past[-1].facts["demand"])
            terms[ESTIMATE].append(_("Dernière demande\u00a0: %(units)s.") % {"units": demand})
        if offer.outlets:
            terms |= part_terms(self.outlook, offer)
        return desks_of(self.setup, sheet, terms, self.last, self.locks, self.presence)
