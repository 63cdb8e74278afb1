"""The format of the audit file, and of the draw file, which is its first part."""

from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import AfterValidator, AwareDatetime, Field

from arena.engine.schema import Data
from arena.games.opening import MAX_ROUNDS, MAX_TEAMS
from competition.championship import draw

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Name = Annotated[str, AfterValidator(lambda name: normalize("NFC", name))]
Figures = dict[str, float]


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
    groups: list[list[Name]]


class Play(Data):
    """One company's round. `rank` and `ipg` are over the rounds so far."""

    company: Name
    source: Literal["submitted", "repeated", "suggested", "bot"]
    submitted_at: AwareDatetime | None
    decision: dict[str, int | str]
    mastery: Annotated[float, Field(ge=0, le=100)] | None
    results: Figures
    measures: Figures
    ipg: float
    rank: int


class PlayedRound(Data):
    engine: str
    closed_at: AwareDatetime
    plays: list[Play]  # The teams as drawn, then the bots.


class Games(Data):
    seed: Digest
    scenario: str
    parameters: str  # JSON as text: its fingerprint and its order survive a reformatting.
    level: Annotated[int, Field(ge=1)]
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    weights: Figures
    podium: list[Name]
    stages: list[list[list[PlayedRound]]]  # By stage, then by group.


class Record(Data):
    format: Literal[1]
    title: str
    fingerprints: Fingerprints
    group_size: Annotated[int, Field(ge=2, le=MAX_TEAMS)]
    teams: Annotated[list[Name], Field(min_length=2, max_length=draw.MAX_TEAMS)]
    withdrawals: list[Withdrawal]
    draws: Annotated[list[Draw], Field(min_length=1, max_length=draw.MAX_STAGES)]
    games: Games | None  # None in a draw file.
