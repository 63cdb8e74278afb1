"""How a field of teams narrows to a podium, as pure functions."""

from collections.abc import Container, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

MIN_TEAMS = 2
MIN_GROUP_SIZE = 3
MIN_MARKET = 4  # Companies, bots included.
PODIUM = 3
HINT_CAP = 3


class Layout(NamedTuple):
    teams: int
    group_size: int

    @property
    def groups(self) -> int:
        return ceil(self.teams / self.group_size)

    @property
    def is_final(self) -> bool:
        return self.groups == 1

    @property
    def sizes(self) -> list[int]:
        return [len(range(first, self.teams, self.groups)) for first in range(self.groups)]

    @property
    def largest(self) -> int:
        return ceil(self.teams / self.groups)

    @property
    def smallest(self) -> int:
        return self.teams // self.groups

    @property
    def companies(self) -> int:
        """In every group, once bots have filled it."""
        return max(self.largest, MIN_MARKET)

    @property
    def bots(self) -> int:
        return self.groups * self.companies - self.teams

    def survivors(self, qualifiers: int) -> int:
        return sum(min(size, qualifiers) for size in self.sizes)


def road(layout: Layout, qualifiers: int) -> Iterator[Layout]:
    """This stage and those that would follow, with fewer qualifiers wherever all would qualify."""
    yield layout
    while not layout.is_final:
        layout = layout._replace(teams=layout.survivors(min(qualifiers, layout.largest - 1)))
        yield layout


def order_of_merit(
    drawn: Sequence[str], ranks: Mapping[str, int], withdrawn: Container[str]
) -> list[str]:
    """A group's teams still in the running, best first. A full tie goes to the first drawn."""
    return sorted((name for name in drawn if name not in withdrawn), key=ranks.__getitem__)


def stage_name(number: int, *, is_final: bool) -> str:
    if is_final:
        return _("Finale")
    return _("Phase de groupes") if number == 1 else _("Étape %(number)s") % {"number": number}
