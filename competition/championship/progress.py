"""Where a championship stands, read in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import F, Q

from competition.championship import bracket, draw
from competition.championship.models import Championship, Entry, Group, Stage
from competition.ipg import Standing
from competition.models import Scoring


class GroupRow(NamedTuple):
    entry: Entry
    place: int | None  # Among the teams still in the running: bots take no place.
    ipg: float | None
    is_withdrawn: bool
    is_qualified: bool
    is_by_lot: bool  # Fully tied with another team, so placed by the draw.


class GroupState(NamedTuple):
    number: int
    game_id: int
    open_round: int
    drawn: list[Entry]
    rows: list[GroupRow]  # Best first once standings show, else as drawn.


@dataclass(frozen=True)
class StageState:
    stage: Stage
    groups: list[GroupState]
    round_count: int
    shown_round: int  # The rows give the standings after it.

    @cached_property
    def open_round(self) -> int:
        """That of the last group to close."""
        return min(group.open_round for group in self.groups)

    @property
    def closed_rounds(self) -> int:
        return self.open_round - 1

    @property
    def is_played(self) -> bool:
        return self.open_round > self.round_count

    @property
    def deadline(self) -> datetime | None:
        return self.stage.deadlines.get(self.open_round)

    @property
    def rows(self) -> list[GroupRow]:
        return [row for group in self.groups for row in group.rows]

    @property
    def seed(self) -> str:
        return draw.draw_seed(self.stage.championship.draw_secret, self.stage.number)


class Progress:
    """With `is_public`, it holds only the standings that the organiser has released."""

    def __init__(self, championship: Championship, *, is_public: bool = False) -> None:
        self.championship, self.is_public = championship, is_public

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.championship.entries.all()}

    @cached_property
    def stages(self) -> list[StageState]:
        championship, groups = self.championship, defaultdict(list)
        stages = list(championship.stages.all())
        if not stages:
            return []
        for group in Group.objects.filter(stage__in=stages).annotate(open=F("game__open_round")):
            groups[group.stage_id].append(group)
        shown = {
            stage: stage.released_round
            if self.is_public
            else min(group.open for group in groups[stage.pk]) - 1
            for stage in stages
        }
        wanted = Q()
        for stage, number in shown.items():
            wanted |= Q(round__game__group__stage=stage, round__number=number)
        tables = dict(Scoring.objects.filter(wanted).values_list("round__game", "standings"))
        states = []
        for stage, number in shown.items():
            cut = (stage.qualifiers or 0) if number == championship.round_count else 0
            its_groups = []
            for group in groups[stage.pk]:
                drawn = [self.entries[pk] for pk in group.entry_ids]
                table = [Standing(*row) for row in tables.get(group.game_id, [])]
                rows = _rows(stage.number, drawn, table, cut)
                its_groups.append(GroupState(group.number, group.game_id, group.open, drawn, rows))
            states.append(StageState(stage, its_groups, championship.round_count, number))
        return states

    @property
    def current(self) -> StageState | None:
        return self.stages[-1] if self.stages else None

    @property
    def contenders(self) -> list[Entry]:
        """The teams of the current stage, or of the first to come, less those withdrawn."""
        entries = (
            [row.entry for row in self.current.rows] if self.current else self.entries.values()
        )
        return [entry for entry in entries if not entry.withdrawn_at]

    @property
    def next_field(self) -> list[Entry]:
        """Who would play a stage launched now."""
        if not self.current:
            return self.contenders
        return [row.entry for row in self.current.rows if row.is_qualified]

    @property
    def podium(self) -> list[GroupRow]:
        if not self.championship.finished_at:
            return []
        return [row for row in self.stages[-1].rows if row.place and row.place <= bracket.PODIUM]

    def path_of(self, entry: Entry) -> list[tuple[StageState, GroupState, GroupRow]]:
        return [
            (state, group, row)
            for state in self.stages
            for group in state.groups
            for row in group.rows
            if row.entry == entry
        ]


def _rows(stage: int, drawn: list[Entry], table: list[Standing], cut: int) -> list[GroupRow]:
    gone = {each.name for each in drawn if each.withdrawn_in and each.withdrawn_in <= stage}
    if not table:
        return [GroupRow(each, None, None, each.name in gone, False, False) for each in drawn]
    by_company = {standing.company: standing for standing in table}
    standings = {each.name: by_company[str(number)] for number, each in enumerate(drawn, 1)}
    ranks = {name: standing.rank for name, standing in standings.items()}
    order = bracket.order_of_merit(list(ranks), ranks, gone)
    entries, taken = {each.name: each for each in drawn}, [ranks[name] for name in order]
    rows = []
    for place, name in enumerate(order, 1):
        is_tied = taken.count(ranks[name]) > 1
        rows.append(
            GroupRow(entries[name], place, standings[name].ipg, False, place <= cut, is_tied)
        )
    return rows + [
        GroupRow(each, None, None, True, False, False) for each in drawn if each.name in gone
    ]
