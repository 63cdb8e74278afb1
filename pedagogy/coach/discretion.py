"""Keeping the answers to a pupil's open situations out of what they read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from arena.models import Game, Seat
from common.numbers import marks
from common.wording import labelled
from pedagogy.coach.vocabulary import say
from pedagogy.exercises.marking import as_typed
from pedagogy.exercises.records import Blank
from pedagogy.models import Attempt
from pedagogy.situations.attempts import attempts_of
from pedagogy.situations.extra_time import overtime_round
from pedagogy.situations.second_try import is_unfinished

_SENTENCE = re.compile(r"(?<=[.?!]) ")
_NUMBER = re.compile(r"\d+(?:[.,\u202f\u00a0]\d+)*")


class Answer(NamedTuple):
    value: float  # As a pupil would type it: in euros, and 12.5 for 12.5 %.
    tolerance: float


class Problem(NamedTuple):
    title: str
    story: str
    gist: str  # Who says what, and two sentences of context.
    calculation: str  # The question whose answers these are.
    answers: Sequence[Answer]
    texts: Sequence[str] = ()  # All that the pupil might paste.


def open_attempts(game: Game, seat: Seat) -> list[Attempt]:
    """Those that the pupil can still answer, in overtime or at a second try too."""
    numbers = [overtime_round(game, seat), None if game.is_finished else game.open_round]
    attempts = (each for n in filter(None, numbers) for each in attempts_of(game, seat, n))
    return [attempt for attempt in attempts if is_unfinished(game, seat, attempt)]


def open_problems(game: Game, seat: Seat) -> list[Problem]:
    return [*map(problem_of, open_attempts(game, seat))]


def problem_of(attempt: Attempt) -> Problem:
    asked, solution = attempt.posed.question, attempt.posed.solution
    questions = (asked.cause_question, asked.model_question, asked.figure_question)
    opening, context, *_ = *re.split(r"\n+", asked.story), ""
    gist = [labelled(asked.speaker, opening) if asked.speaker else opening]
    gist += [each for each in _SENTENCE.split(context)[:2] if each.endswith((".", "?"))]
    blanks = solution.exercise.blanks if solution.exercise else ()
    answers = [Answer(as_typed(each), _tolerance(each)) for each in blanks]
    return Problem(
        title=asked.title,
        story=asked.story,
        gist=" ".join(gist),
        calculation=asked.figure_question,
        answers=answers or [Answer(solution.figure, solution.tolerance)],
        texts=(asked.story, *asked.causes, *questions),
    )


def holds_an_answer(text: str, problems: Iterable[Problem]) -> bool:
    """To its last digit. To keep back a figure that is only near one would point to it."""
    return any(
        abs(value - abs(answer.value)) <= min(answer.tolerance, rounding)
        for problem in problems
        for answer in problem.answers
        for value, rounding in _numbers(text)
    )


def without_answers(text: str, problems: Sequence[Problem]) -> str:
    """A story is left whole: the pupil has read it, and a gap in it would point to an answer."""
    stories = "".join("".join(problem.gist.split()) for problem in problems)

    def is_kept(sentence: str) -> bool:
        return "".join(sentence.split()) in stories or not holds_an_answer(sentence, problems)

    paragraphs = (" ".join(filter(is_kept, _SENTENCE.split(each))) for each in text.split("\n"))
    return "\n".join(filter(None, paragraphs)) or (text and say("withheld"))


def _tolerance(blank: Blank) -> float:
    return blank.tolerance * (100 if blank.answer.unit == "percent" else 1)


def _numbers(text: str) -> Iterator[tuple[float, float]]:
    """Each without its sign, and with the most that rounding may have moved it."""
    point = marks()[1]
    for written in _NUMBER.findall(text):
        whole, _, decimals = (re.sub(r"\D", "", part) for part in written.partition(point))
        yield float(f"{whole}.{decimals}"), 0.51 / 10 ** len(decimals)
