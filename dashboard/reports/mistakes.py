"""The wrong answers that a class gave most, over a game."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction

from arena.games.locking import lock_game
from arena.models import Game, Seat
from dashboard.reports.models import Tally
from dashboard.reports.pupils import counted_rounds
from dashboard.teacher.mistakes import (
    Count,
    Mistake,
    added_up,
    count_mistakes,
    graded_answers,
    worded_mistakes,
)

# Of each kind, or the causes left unticked would crowd out the wrong answers that were chosen.
MOST_OF_A_KIND = 3


def commonest_mistakes(game: Game, situations: Collection[str]) -> list[Mistake]:
    tallies = list(game.tallies.all())
    if len(tallies) < len(counted_rounds(game)):
        tallies = _complete_tallies(game.pk)
    stored = (
        Count(tuple(identity), *figures)
        for tally in tallies
        for identity, *figures in tally.mistakes
        if identity[0] in situations
    )
    shown: list[Count] = []
    kinds: Counter[str] = Counter()
    for each in added_up(stored):
        kinds[fault := each.identity[1]] += 1
        if each.made and kinds[fault] <= MOST_OF_A_KIND:
            shown.append(each)
    return worded_mistakes(shown)


def drop_tallies(game: Game, number: int) -> None:
    game.tallies.filter(round_number__gte=number).delete()


def drop_tallies_with_seat(instance: Seat, **signal: Any) -> None:
    """They count the answers of a pupil who is being erased."""
    Tally.objects.filter(game=instance.game_id).delete()


@transaction.atomic
def _complete_tallies(game_id: int) -> list[Tally]:
    game = lock_game(game_id)
    missing = set(counted_rounds(game)) - set(game.tallies.values_list("round_number", flat=True))
    answers = defaultdict(list)
    for answer in graded_answers(game, missing).order_by("pk"):
        answers[answer.round_number].append(answer)
    Tally.objects.bulk_create(
        Tally(game=game, round_number=number, mistakes=count_mistakes(game, answers[number]))
        for number in missing
    )
    return list(game.tallies.all())
