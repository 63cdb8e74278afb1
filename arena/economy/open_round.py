"""What the decision page is drawn from: one team's open round."""

import secrets
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet

from arena.economy.decision_sheet import Sheet, value_in
from arena.economy.indicators import KeyFigure, indicator_cards
from arena.economy.news import beat_of, news_of
from arena.economy.terms import payment, terms_by_lever
from arena.engine.accounting import statements
from arena.engine.accounting.ledger import total
from arena.engine.inputs.levers import Decision, recurring
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.suggestion import suggested_plan
from arena.games.rounds.drafts import Stamp, TooLateError
from arena.models import Game, Team, Turn
from arena.scenarios.economy import EconomyRules
from arena.scenarios.economy_facts import payment_days
from common.db.compiled import compiled


@compiled
def _turn(team_id: int, number: int) -> QuerySet[Turn]:
    return Turn.objects.filter(team_id=team_id, number=number).select_related("round")


@compiled
def _closed_turns(team_id: int, before: int) -> QuerySet[Turn, tuple[Any, Any]]:
    return Turn.objects.filter(team_id=team_id, number__lt=before).values_list("played", "facts")


class OpenRound:
    def __init__(self, game: Game, team: Team) -> None:
        self.rules = cast(EconomyRules, game.rules)
        self.team, self.setup, self.number = team, self.rules.setup, game.open_round

    @cached_property
    def turn(self) -> Turn:
        if not (turns := _turn(self.team.pk, self.number)):  # Reopened since the game was read.
            raise TooLateError(f"Le tour {self.number} n’est plus ouvert. Rechargez la page.")
        return turns[0]

    @cached_property
    def outlook(self) -> Outlook:
        return self.rules.outlook(self.turn.round.world, self.turn.opening, self.number)

    @cached_property
    def past(self) -> list[tuple[Decision, dict[str, float]]]:
        """Each closed round's decision and facts."""
        if self.number == 1:
            return []
        return _closed_turns(self.team.pk, self.number)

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
        if not self.past:
            return suggested_plan(self.outlook)
        last = self.past[-1][0]
        decision = recurring(self.setup.open_controls, last)
        for product in self.setup.economy.products:
            name = self.setup.name_of("expected_sales", product)
            decision[name] = last.get(name) or suggested_plan(self.outlook)[name]
        return decision

    def groups(self, sheet: Sheet) -> Any:
        offer = self.outlook.offer(sheet.decision or self.starting_point())
        last = self.past[-1][0] if self.past else None
        return sheet.groups(terms_by_lever(self.outlook, offer), last)

    def context(self) -> dict[str, Any]:
        economy, outlook = self.setup.economy, self.outlook
        open_segments = [economy.segments[key] for key, units in outlook.trends().items() if units]
        return {
            "beat": beat_of(economy, self.number),
            "earlier_beats": economy.story[: self.number - 1],
            "news": news_of(economy, outlook.shared_events + outlook.company.events),
            "customers": [(each, payment(payment_days(outlook, each))) for each in open_segments],
            "cards": self._cards(),
        }

    def _cards(self) -> list[KeyFigure]:
        if self.past:
            return indicator_cards(self.setup, [facts for _, facts in self.past], up_to_level=1)
        company = self.outlook.company
        return [
            KeyFigure(figure.label, "euros", figure.sign * total(company.balances, figure.prefixes))
            for figure in (statements.NET_CASH, statements.TOTAL_EQUITY, statements.DEBT)
        ] + [KeyFigure("Effectif", "count", company.headcount)]
