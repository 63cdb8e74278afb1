"""The wrong answers that a class gave most."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from arena.extensions import ClosedRound
from arena.models import Game
from arena.models.batches import insert_rows
from dashboard.reports.models import Tally
from dashboard.reports.situations import title_of
from dashboard.teacher.class_debrief import errors_in
from pedagogy.attempts import round_attempts

# Of each kind, or the causes left unticked would crowd out the wrong answers that were chosen.
MOST_OF_A_KIND = 3


class Mistake(NamedTuple):
    situation: str
    kind: str
    statement: str
    made: int
    answers: int


def tally_round(closed: ClosedRound) -> None:
    made: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    answers: Counter[str] = Counter()
    for attempt in round_attempts(closed.game.pk, closed.number):
        if attempt.answered_at:
            answers[attempt.key] += 1
            made[attempt.key].update(dict.fromkeys(errors_in(attempt), 1))
    insert_rows(
        Tally(
            game=closed.game,
            round_number=closed.number,
            key=key,
            answers=count,
            mistakes=[[*mistake, times] for mistake, times in made[key].items()],
        )
        for key, count in answers.items()
    )


def drop_tallies(game: Game, number: int) -> None:
    game.tallies.filter(round_number__gte=number).delete()


def commonest_mistakes(game: Game, situations: Collection[str]) -> list[Mistake]:
    made: Counter[tuple[str, str, str]] = Counter()
    answers: Counter[str] = Counter()
    for tally in game.tallies.filter(key__in=situations).order_by("pk"):
        answers[tally.key] += tally.answers
        for kind, statement, times in tally.mistakes:
            made[tally.key, kind, statement] += times
    shown: list[Mistake] = []
    for (key, kind, statement), times in made.most_common():
        if sum(each.kind == kind for each in shown) < MOST_OF_A_KIND:
            shown.append(Mistake(title_of(game, key), kind, statement, times, answers[key]))
    return shown
