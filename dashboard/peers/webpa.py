"""The WebPA method on one team's ratings, and the patterns that a teacher should look at."""

from collections.abc import Collection, Mapping
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

SMALLEST_TEAM = 4
FEWEST_RATERS = 3
# With a single one, a pupil would find that teammate's rating by taking away their own.
FEWEST_OTHER_RATERS = 2
# How far from what the others think, where an equal share of the work is 1.
LOPSIDED_GAP, MUTUAL_GAP = 0.5, 0.25


class Flag(NamedTuple):
    kind: str
    rater: int
    rated: int


class TeamRatings:
    """`given` has each rater's points by member. Only those between `members` count."""

    def __init__(self, members: Collection[int], given: Mapping[int, Mapping[int, int]]) -> None:
        self.members = members
        self.points: dict[int, dict[int, int]] = {}
        for rater in members:
            points = {each: n for each, n in given.get(rater, {}).items() if each in members}
            if len(points) > 1 and any(points.values()):
                self.points[rater] = points
        # 1 is an equal share, which is also what a rater gives to somebody who came later.
        self.shares = {
            rater: {each: n / mean for each, n in points.items()}
            for rater, points in self.points.items()
            if (mean := fmean(points.values()))
        }

    def factor(self, member: int) -> float | None:
        """None where a pupil could tell from it how a teammate rated them."""
        others = sum(member in points for rater, points in self.points.items() if rater != member)
        if (
            len(self.members) < SMALLEST_TEAM
            or len(self.points) < FEWEST_RATERS
            or others < FEWEST_OTHER_RATERS
        ):
            return None
        return fmean(shares.get(member, 1) for shares in self.shares.values())

    @property
    def flags(self) -> list[Flag]:
        gaps = {(a, b): self._gap(a, b) for a, shares in self.shares.items() for b in shares}
        flags = []
        for a, b in combinations(self.shares, 2):
            both = gaps.get((a, b), 0), gaps.get((b, a), 0)
            if min(both) >= MUTUAL_GAP or max(both) <= -MUTUAL_GAP:
                flags.append(Flag("mutual_high" if both[0] > 0 else "mutual_low", a, b))
                del gaps[a, b], gaps[b, a]
        for (a, b), gap in gaps.items():
            if abs(gap) >= LOPSIDED_GAP:
                kind = ("self_" if a == b else "") + ("high" if gap > 0 else "low")
                flags.append(Flag(kind, a, b))
        return flags

    def _gap(self, rater: int, rated: int) -> float:
        """From the other teammates' view. Nothing for a rater who is nearer equality than they."""
        others = [
            s[rated] for k, s in self.shares.items() if rated in s and k not in (rater, rated)
        ]
        share = self.shares[rater][rated]
        gap = round(share - median(others), 9) if others else 0
        return gap if gap * round(share - 1, 9) > 0 else 0
