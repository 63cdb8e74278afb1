"""The format of the audit file, and of the draw file, which is its first part."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, FailFast, Field

from arena.engine.inputs.schema import Data
from arena.games.opening import MAX_ROUNDS, MAX_TEAMS
from common.names import composed
from competition.championship import draw


def _in_order(decision: dict[str, int | str]) -> dict[str, int | str]:
    return dict(sorted(decision.items()))


def _plain(figures: dict[str, float]) -> dict[str, float]:
    """As they are however the file was saved: an editor may sort keys, and write -0.0 as 0."""
    return {name: figure or 0.0 for name, figure in sorted(figures.items())}


Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Text = Annotated[str, Field(max_length=200)]
Name = Annotated[Text, AfterValidator(composed)]
# Every list fails fast, or a million wrong items would each get an error.
Names = Annotated[list[Name], FailFast(), Field(max_length=draw.MAX_TEAMS)]
Figures = Annotated[dict[str, float], AfterValidator(_plain)]


class Fingerprints(Data):
    """Public from the day when the championship was created."""

    draws: Digest
    games: Digest
    scenario: Digest


class Withdrawal(Data):
    team: Name
    stage: int  # The last launched by then: 0 before the first draw.
    at: AwareDatetime


class Draw(Data):
    seed: Digest
    qualifiers: int | None  # A group. None in the final.
    groups: Annotated[list[Names], FailFast()]


class CompanyRound(Data):
    """One company's round. `rank` and `ipg` are over the rounds so far."""

    company: Name
    source: Literal["submitted", "repeated", "suggested", "bot"]
    submitted_at: AwareDatetime | None
    decision: Annotated[dict[str, int | str], AfterValidator(_in_order)]
    mastery: Annotated[float, Field(ge=0, le=100)] | None
    results: Figures
    measures: Figures
    ipg: float
    rank: int

    @property
    def size(self) -> int:
        """How many values it holds."""
        return (
            len(type(self).model_fields)
            + len(self.decision)
            + len(self.results)
            + len(self.measures)
        )


class PlayedRound(Data):
    engine: Text
    closed_at: AwareDatetime
    # The teams as drawn, then the bots.
    plays: Annotated[list[CompanyRound], FailFast(), Field(min_length=2, max_length=MAX_TEAMS)]


PlayedGroup = Annotated[list[PlayedRound], FailFast(), Field(min_length=1, max_length=MAX_ROUNDS)]


class Games(Data):
    seed: Digest
    scenario: Text
    parameters: str  # JSON as text: its fingerprint and its order survive a reformatting.
    level: Annotated[int, Field(ge=1)]
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    weights: Figures
    podium: Names
    stages: list[list[PlayedGroup]]

    @property
    def played_rounds(self) -> Iterator[PlayedRound]:
        return (played for groups in self.stages for group in groups for played in group)


class AuditRecord(Data):
    format: Literal[1]
    title: Name
    fingerprints: Fingerprints
    group_size: Annotated[int, Field(ge=2, le=MAX_TEAMS)]
    teams: Annotated[Names, Field(min_length=2)]
    withdrawals: Annotated[list[Withdrawal], FailFast(), Field(max_length=draw.MAX_TEAMS)]
    draws: Annotated[list[Draw], FailFast(), Field(min_length=1, max_length=draw.MAX_STAGES)]
    games: Games | None  # None in a draw file.

    @property
    def digest(self) -> str:
        """Of what the file says, whatever its spacing, its encoding and the order of its keys."""
        return draw.fingerprint(self.model_dump_json())
