"""A closed round's question asked again on other figures. Nothing of it is stored or marked.

A classmate may yet answer their own version: in extra time, or once the round is reopened. So
practice waits while they can, and never draws what would give their version away.
"""

from collections.abc import Iterator
from contextlib import suppress

from arena.games.rounds.undoing import can_reopen
from arena.models import Game
from pedagogy.exercises.books import RoundBooks
from pedagogy.models import Attempt, Participation, SituationSet
from pedagogy.situations.attempts import last_books, posed_for, round_attempts, secret_seed_of
from pedagogy.situations.extra_time import last_overtime_ends
from pedagogy.situations.options import situation_options
from pedagogy.situations.questions import Posed
from pedagogy.situations.versions import UnposableError

TRIES = 25  # At a draw that is both new and safe.


def must_wait(game: Game, number: int) -> bool:
    return bool(last_overtime_ends(game, number))


def practice_on(game: Game, own: Attempt, part: str, turn: int) -> tuple[int, Attempt]:
    """The first version from number `turn` on that will do, with its number. It is never saved.

    Where none will, it is the pupil's own again, whose correction they already have."""
    sets = SituationSet.objects.filter(team__game=game, round_number=own.round_number)
    by_team = {each.team_id: each for each in sets if own.key in each.situations}
    own_set = by_team.get(own.team_id)
    # An exercise has endless figures, so it is no likelier than a guess to match another.
    is_endless = part == "figure" and own.answer_key.exercise
    books = last_books(game, own_set) if own_set and is_endless else None
    guarded = [] if books else list(_still_to_answer(game, own, by_team))

    def drawn(number: int) -> Attempt | None:
        return _version(game, own_set, own.key, f"{own.secret_seed}/practice/{number}", books)

    seen = [_asked(each.posed, part) for each in (own, drawn(turn - 1)) if each]
    found = []
    for number in range(turn, turn + TRIES):
        if not (version := drawn(number)):
            break
        posed = version.posed
        is_safe = not any(_gives_away(posed, each, own.posed, part) for each in guarded)
        if is_safe and _asked(posed, part) not in seen:
            if part != "figure" or posed.question.figure_key == own.posed.question.figure_key:
                return number, version
            found.append((number, version))  # Another calculation, for want of the same.
    again = Attempt(key=own.key, secret_seed=own.secret_seed, content=own.content)
    return found[0] if found else (turn, again)


def _version(
    game: Game,
    situation_set: SituationSet | None,
    key: str,
    seed: str,
    books: RoundBooks | None = None,
) -> Attempt | None:
    if situation_set:
        with suppress(UnposableError):
            attempt = Attempt(round_number=situation_set.round_number, key=key, secret_seed=seed)
            return posed_for(game, situation_set, attempt, books)
    return None


def _still_to_answer(game: Game, own: Attempt, by_team: dict[int, SituationSet]) -> Iterator[Posed]:
    """The versions that reopening the round would let somebody answer, opened yet or not."""
    if not can_reopen(game):
        return
    number, is_by_team = own.round_number, situation_options(game).answers_by_team
    attempts = round_attempts(game.pk, number).filter(key=own.key).select_related("seat")
    begun = set()
    for each in attempts:
        begun.add((each.seat_id, None if each.seat else each.team_id))
        has_a_try_left = each.seat and each.seat.has_second_try and not each.first_try
        if not each.correction_shown and (has_a_try_left or not each.answered_at):
            yield each.posed
    seated = Participation.objects.filter(team__game=game, round_number=number)
    for seat_id, team_id in seated.values_list("seat", "team"):
        respondent = (None, team_id) if is_by_team else (seat_id, None)
        if respondent not in begun:
            begun.add(respondent)
            seed = secret_seed_of(game, seat_id, team_id, number)
            if version := _version(game, by_team.get(team_id), own.key, seed):
                yield version.posed


def _asked(posed: Posed, part: str) -> object:
    question, solution = posed.question, posed.solution
    return {
        "diagnosis": (question.given, set(question.causes)),
        "model": (question.given, question.model_question, {each.key for each in question.models}),
        "figure": (question.figure_key, solution.figure, solution.exercise),
    }[part]


def _gives_away(drawn: Posed, other: Posed, own: Posed, part: str) -> bool:
    """More of the `other` version than the pupil's `own` correction did."""
    return bool(_revealed(drawn, part) & _revealed(other, part) - _revealed(own, part))


def _revealed(posed: Posed, part: str) -> set[object]:
    question = posed.question
    if part == "figure":
        return {(question.figure_key, round(posed.solution.figure, 4))}
    if part == "model":
        return {(question.given, question.model_question)}
    return {(question.given, cause) for cause in question.causes}
