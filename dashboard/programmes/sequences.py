"""A programme's lessons, each with its rounds and its timed plan, and the one a game is at."""

from datetime import timedelta
from itertools import takewhile
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from arena.models import Game
from dashboard.programmes.catalogue import Heading, LessonText, Programme, cards_of
from dashboard.programmes.options import programme_of
from dashboard.programmes.timing import Steps, timing
from dashboard.reports.lesson_plans import Activity, LessonPlan
from pedagogy.cards import LessonCard
from pedagogy.situations.drawing import situations_of
from pedagogy.situations.options import situation_options

OVERRUN_MINUTES = 10


class Lesson(NamedTuple):
    programme: Programme
    number: int
    text: LessonText
    steps: Steps
    rounds: range

    @property
    def cards(self) -> list[LessonCard]:
        return cards_of(key for number in self.rounds for key in self.programme.rounds[number - 1])

    @property
    def references(self) -> list[Heading]:
        keys = {card.key for card in self.cards}
        return [each for each in self.programme.headings.values() if keys & set(each.concepts)]

    @property
    def plan(self) -> LessonPlan:
        activities, number = [], self.rounds.start
        for key, minutes in self.steps:
            words = timing().activities[key]
            title = words.title
            if key in ("draft", "situation", "decision", "reading"):
                title = f"{_('Tour %(number)s') % {'number': number}} · {title}"
            number += key == "reading"
            task = f" {self.text.accounts_task}" if key == "accounts" else ""
            activities.append(Activity(minutes, title, words.advice + task))
        return LessonPlan(activities)

    @property
    def minutes_after_closing(self) -> int:
        ending = takewhile(lambda step: step[0] != "decision", reversed(self.steps))
        return sum(minutes for _key, minutes in ending)


def lessons_of(programme: Programme) -> list[Lesson]:
    lessons, first = [], 1
    for number, text in programme.lessons.items():
        steps = timing().plans[programme.plan].steps_of(number, len(programme.lessons))
        played = sum(key == "decision" for key, _minutes in steps)
        lessons.append(Lesson(programme, number, text, steps, range(first, first + played)))
        first += played
    return lessons


def sequence_of(game: Game) -> list[Lesson]:
    """Empty for a game on another scenario or level, which poses other situations."""
    programme = programme_of(game)
    if not programme or game.scenario != programme.scenario or game.level not in programme.levels:
        return []
    return [each for each in lessons_of(programme) if each.rounds.start <= game.round_count]


def left_out(game: Game, lesson: Lesson) -> list[LessonCard]:
    """A game may have older or edited situations, or its teacher may have set one aside."""
    skipped = situation_options(game).skipped_situations
    posed = {
        concept
        for key, each in situations_of(game).items()
        if each.round and each.round in lesson.rounds and each.round <= game.round_count
        if key not in skipped
        for concept in each.concepts
    }
    return [card for card in lesson.cards if card.key not in posed]


def lesson_at_hand(game: Game) -> Lesson | None:
    """That of the open round, unless the class is still finishing the one before."""
    if not (lessons := sequence_of(game)):
        return None
    if game.in_practice:
        return lessons[0]
    played = next((each for each in lessons if game.closed_rounds in each.rounds), None)
    coming = next((each for each in lessons if game.open_round in each.rounds), None)
    if played and (game.is_finished or played is coming or _is_still_ending(game, played)):
        return played
    return coming


def _is_still_ending(game: Game, lesson: Lesson) -> bool:
    since = timezone.now() - timedelta(minutes=lesson.minutes_after_closing + OVERRUN_MINUTES)
    return game.rounds.filter(number=game.closed_rounds, closed_at__gt=since).exists()
