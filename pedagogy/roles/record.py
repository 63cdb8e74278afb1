"""Who did what in a round, by member and by desk."""

from collections import Counter, defaultdict
from typing import NamedTuple

from arena.economy.deciding.decision_sheet import label_of, value_in
from arena.economy.deciding.desks import ESTIMATE
from arena.economy.deciding.played import as_funded
from arena.economy.deciding.typed_levers import show_value
from arena.economy.results.indicators import INDICATORS
from arena.engine.inputs.setup import Setup
from arena.games.rounds.submissions import seat_names
from arena.models import Game, Team, Turn
from common.numbers import quantity
from pedagogy.roles.desks import DESKS, Desk, controls_by_desk
from pedagogy.roles.holding import has_come, holders_of
from pedagogy.roles.models import Holding


class MemberRecord(NamedTuple):
    holding: Holding
    has_come: bool
    levers_set: int  # Those that they were the last to change.
    has_submitted: bool


class LeverRecord(NamedTuple):
    label: str
    value: str
    setter: str  # Empty if nobody changed it.


class DeskRecord(NamedTuple):
    key: str
    desk: Desk
    holders: list[Holding]
    relays: list[Holding]
    levers: list[LeverRecord]
    figures: list[tuple[str, str]]  # Once the round is closed.


def member_records(game: Game, number: int) -> dict[Team, list[MemberRecord]]:
    turns = Turn.objects.filter(team__game=game, number=number)
    levers, submitters = Counter[tuple[int, int]](), set()
    for team_id, setters, acts in turns.values_list("team_id", "setters", "acts"):
        levers.update((team_id, seat_id) for __, seat_id in setters.values())
        if acts and acts[-1][0] == "submitted":
            submitters.add((team_id, acts[-1][1]))
    teams, records = {team.pk: team for team in game.teams.human()}, defaultdict(list)
    for each in Holding.objects.filter(team__game=game, number=number).select_related("seat"):
        member = each.team_id, each.seat_id
        record = MemberRecord(each, has_come(each), levers[member], member in submitters)
        records[each.team_id].append(record)
    return {team: records[pk] for pk, team in teams.items() if pk in records}


def desk_records(setup: Setup, turn: Turn, holdings: list[Holding]) -> list[DeskRecord]:
    """In an open round the levers are those of the draft, if there is one."""
    decision = as_funded(turn.played, turn.details) if turn.details else turn.draft
    setters = {lever: seat_id for lever, (__, seat_id) in turn.setters.items()}
    names, facts = seat_names(setters.values()), turn.facts or {}
    return [
        DeskRecord(
            key,
            DESKS[key],
            holders_of(key, holdings),
            [each for each in holdings if key in each.relays],
            [
                LeverRecord(
                    label_of(setup, each),
                    show_value(each, value_in(decision, each)),
                    names.get(setters.get(each.name, 0), ""),
                )
                for each in controls
                if decision and (each.name in setters or each.lever.recurs or each.key == ESTIMATE)
            ],
            [
                (str(INDICATORS[name].label), quantity(facts[name], INDICATORS[name].unit))
                for name in DESKS[key].indicators
                if name in facts
            ],
        )
        for key, controls in controls_by_desk(setup).items()
    ]
