"""What the analyses read: a closed round's stored entries, and the record kept beside them."""

from functools import cached_property
from typing import cast

from arena.economy.deciding.played import as_funded
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.engine.company_round import Trace
from arena.engine.costing.filing import Filing
from arena.engine.costing.variances import Record
from arena.engine.planning.forecast import Outlook, forecast
from arena.engine.records import PlantRound
from arena.games.rounds.postings import accounts_by_round, entries_of
from arena.models import Team, Turn
from arena.scenarios.economy import EconomyRules
from arena.words.costing import subject_names


class ClosedRound:
    def __init__(self, rules: EconomyRules, team: Team, number: int) -> None:
        self.rules, self.economy, self._team, self._number = rules, rules.economy, team, number
        self.entries = entries_of(team, [number])
        self.filing = Filing(self.entries, rules.economy)
        self.names = subject_names(rules.economy)

    @cached_property
    def accounts(self) -> tuple[Accounts, Accounts]:
        """As the round opened, and as it closed."""
        by_round = accounts_by_round(self._team)
        return by_round[self._number - 1], by_round[self._number]

    def booked(self, figure: str) -> int:
        return FIGURES[figure].amount(self.accounts[1])

    @cached_property
    def trace(self) -> Trace:
        return self.rules.trace(self._turn.details)

    @property
    def plant(self) -> PlantRound:
        return cast(PlantRound, self.trace.plant)

    @property
    def record(self) -> Record:
        return Record(self.plant, self.trace.invoices, self.trace.supply.batches, self.filing)

    @cached_property
    def outlook(self) -> Outlook:
        return self.rules.outlook(self._turn.round.world, self._turn.opening, self._number)

    @property
    def has_estimate(self) -> bool:
        """A decision that was carried over has none."""
        return any(self.outlook.plan(self._turn.played).estimates.values())

    def budget(self) -> tuple[Record, Accounts]:
        """The forecast of the decision that was played. With no estimate, it takes real demand."""
        setup, decision = self.rules.setup, as_funded(self._turn.played, self._turn.details)
        if not self.has_estimate:
            asked = setup.by_listing(self.trace.sales.demand).items()
            decision = {**decision, **{setup.name_of("expected_sales", k): n for k, n in asked}}
        result = forecast(self.outlook, decision)
        trace, filing = result.trace, Filing(result.entries, self.economy)
        record = Record(cast(PlantRound, trace.plant), trace.invoices, trace.supply.batches, filing)
        return record, Accounts(result.movements, {})

    @cached_property
    def _turn(self) -> Turn:
        return self._team.turns.select_related("round").get(number=self._number)
