"""The programmes of fixtures/programmes/. docs/developing/programmes.md explains their files."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from django.conf import settings
from pydantic import AfterValidator, Field, model_validator

from arena.engine.inputs.schema import Data, Positive
from arena.scenarios.contract import Manifest, Options, Rules
from arena.scenarios.formulas import Prose
from arena.scenarios.registry import enabled_scenarios
from common.content import per_language, read_folder
from dashboard.programmes.timing import timing
from dashboard.reports.worksheets.topics import TOPICS
from pedagogy.cards import LessonCard, concepts


def _known_concept(key: str) -> str:
    if key not in concepts():
        raise ValueError(f"no card is named {key}")
    return key


def _known_worksheet(key: str) -> str:
    if key not in TOPICS:
        raise ValueError(f"no worksheet is named {key}")
    return key


ConceptKeys = tuple[Annotated[str, AfterValidator(_known_concept)], ...]
WorksheetKey = Annotated[str, AfterValidator(_known_worksheet)]


class Heading(Data):
    """A theme or a block. Its subject, label and title stay in French for every reader."""

    subject: str
    label: str = ""
    title: str
    concepts: ConceptKeys = ()  # Every pupil works on these, in a scripted situation.
    cards: ConceptKeys = ()  # These have a card, but a pupil may meet no situation on them.
    worksheets: tuple[WorksheetKey, ...] = ()
    covers: Prose = ""
    lacks: Prose

    @model_validator(mode="after")
    def _claims_only_what_is_worked_on(self) -> Self:
        if bool(self.covers) != bool(self.concepts):
            raise ValueError("a heading says what it covers if, and only if, it has concepts")
        return self

    @property
    def name(self) -> str:
        return f"{self.label} · {self.title}" if self.label else self.title


class ExitQuestion(Data):
    question: Prose
    answer: Prose


class LessonText(Data):
    title: Prose
    goal: Prose
    discussion: Prose
    summary: Annotated[tuple[Prose, ...], Field(min_length=1)]
    formulas: Annotated[tuple[Prose, ...], Field(min_length=1)]  # A card's may go past the year.
    exit_questions: tuple[ExitQuestion, ExitQuestion, ExitQuestion]
    worksheet: WorksheetKey | None = None
    accounts_task: Prose = ""  # What teams do on their cost accounts, if the plan has that step.


class Programme(Data):
    key: str
    position: int
    title: str  # In French for every reader.
    pitch: Prose
    scenario: str
    levels: Annotated[tuple[Positive, ...], Field(min_length=1)]  # The first is proposed.
    vat: bool = False
    later: ConceptKeys = ()  # Taught in a later year: situations on them are set aside.
    rounds: tuple[ConceptKeys, ...]  # What each round's script works on, whichever is drawn.
    headings: Mapping[str, Heading]
    plan: str = ""
    lessons: Mapping[int, LessonText] = {}

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        claimed = {key for heading in self.headings.values() for key in heading.concepts}
        if odd := claimed ^ {key for keys in self.rounds for key in keys}:
            raise ValueError(f"in a round or under a heading, but not both: {sorted(odd)}")
        if list(self.lessons) != list(range(1, len(self.lessons) + 1)):
            raise ValueError("lessons are numbered from 1")
        if self.lessons and self.plan not in timing().plans:
            raise ValueError(f"no plan is named {self.plan!r}")
        return self

    @property
    def manifest(self) -> Manifest:
        return enabled_scenarios()[self.scenario]

    @property
    def minutes(self) -> int:
        return timing().plans[self.plan].minutes

    @property
    def vocabulary(self) -> list[LessonCard]:
        headings = self.headings.values()
        return cards_of(key for each in headings for key in (*each.concepts, *each.cards))

    def rules(self, level: int | None = None) -> Rules:
        options = Options(level or self.levels[0], vat=self.vat)
        return self.manifest.rules(self.manifest.parameters(), options)

    def rounds_on(self, concept: str) -> list[int]:
        return [number for number, keys in enumerate(self.rounds, 1) if concept in keys]


def cards_of(keys: Iterable[str]) -> list[LessonCard]:
    """Once each, in reading order."""
    wanted = set(keys)
    return [card for key, card in concepts().items() if key in wanted]


@per_language
def programmes(language: str) -> Mapping[str, Programme]:
    folder = settings.RESOURCES_DIR / "fixtures" / "programmes"
    found = [Programme(key=key, **each) for key, each in read_folder(folder, language).items()]
    return {each.key: each for each in sorted(found, key=lambda each: each.position)}


def playable_programmes() -> dict[str, Programme]:
    """Those whose scenario this server offers."""
    enabled = enabled_scenarios()
    return {key: each for key, each in programmes().items() if each.scenario in enabled}
