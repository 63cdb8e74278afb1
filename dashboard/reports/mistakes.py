"""The wrong answers that a class gave most, over a game."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction

from arena.games.locking import lock_game
from arena.models import Game, Seat
from dashboard.reports.models import Tally
from dashboard.reports.pupils import counted_rounds
from dashboard.teacher.mistakes import Mistake, Trap, added_up, count_mistakes, graded_answers

# Of each kind, or the causes left unticked would crowd out the wrong answers that were chosen.
MOST_OF_A_KIND = 3


def commonest_mistakes(game: Game, situations: Collection[str]) -> list[Mistake]:
    tallies = list(game.tallies.all())
    if len(tallies) < len(counted_rounds(game)):
        tallies = _complete_tallies(game.pk)
    stored = (
        Mistake(Trap(*trap), *counts) for tally in tallies for trap, *counts in tally.mistakes
    )
    shown: list[Mistake] = []
    for each in added_up(each for each in stored if each.trap.key in situations):
        if (
            each.made
            and sum(other.trap.fault == each.trap.fault for other in shown) < MOST_OF_A_KIND
        ):
            shown.append(each)
    return shown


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
        Tally(game=game, round_number=number, mistakes=count_mistakes(answers[number]))
        for number in missing
    )
    return list(game.tallies.all())
