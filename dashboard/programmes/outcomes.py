"""A class's mastery under a programme's own headings."""

from dataclasses import dataclass
from statistics import fmean

from dashboard.programmes.catalogue import Heading, Programme
from dashboard.reports.understanding import ClassLevel, Notion, PupilMastery, Understanding


@dataclass(frozen=True)
class HeadingOutcome(ClassLevel):
    heading: Heading
    notions: list[Notion]  # Those of its concepts that this game teaches.

    def level_of(self, pupil: PupilMastery) -> int | None:
        return _level(pupil, self.notions)


class Outcomes:
    def __init__(self, programme: Programme, known: Understanding) -> None:
        self.programme, self._pupils = programme, known.pupils
        self.headings = [_outcome(each, known) for each in programme.headings.values()]
        self.taught = [each for each in self.headings if each.notions]
        self.untaught = [each.heading for each in self.headings if not each.notions]
        self.met = [each for each in self.taught if each.pupils]

    @property
    def heat_map(self) -> list[tuple[PupilMastery, list[int | None]]]:
        return [(pupil, [each.level_of(pupil) for each in self.met]) for pupil in self._pupils]


def _level(pupil: PupilMastery, notions: list[Notion]) -> int | None:
    """The mean over the concepts that the pupil has answered on."""
    levels = [pupil.levels[each.card.key] for each in notions if each.card.key in pupil.levels]
    return round(fmean(levels)) if levels else None


def _outcome(heading: Heading, known: Understanding) -> HeadingOutcome:
    keys = (*heading.concepts, *heading.cards)
    notions = [each for each in known.notions if each.card.key in keys]
    levels = [(pupil, _level(pupil, notions)) for pupil in known.pupils]
    unanswered = {pupil.reference for each in notions for pupil in each.silent}
    return HeadingOutcome(
        [(pupil, level) for pupil, level in levels if level is not None],
        [pupil for pupil, level in levels if level is None and pupil.reference in unanswered],
        heading,
        notions,
    )
