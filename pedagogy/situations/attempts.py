"""Each respondent's own version of the round's situations."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet

from arena.games.locking import lock_game
from arena.models import Game, Seat, Team
from arena.scenarios.translations import facts_in_words
from pedagogy.exercises.books import RoundBooks, books_of
from pedagogy.models import Attempt, SituationSet
from pedagogy.situations.drawing import scripts_of
from pedagogy.situations.options import situation_options
from pedagogy.situations.participation import may_still_answer, participation_of
from pedagogy.situations.situation_sets import (
    due_situations,
    poses_situations,
    situation_set_of,
    situations_a_round,
)
from pedagogy.situations.stored_versions import StoredVersion
from pedagogy.situations.versions import UnposableError, is_posable

Slate = dict[str, Attempt | None]  # A pupil's situations, with their attempt if there is one yet.


def attempts_of(game: Game, seat: Seat, number: int) -> list[Attempt]:
    """The pupil's situations in a round, or their team's if it answers as one. Poses them if need
    be. Of an open round's, a page shows only `posed.question` and the hints that were opened."""
    if not seat.team or not poses_situations(game):
        return []
    situation_set, slate = _own_slate(game, seat, number)
    ready = [
        attempt for attempt in slate.values() if attempt and _is_current(attempt, situation_set)
    ]
    return ready if len(ready) == len(slate) else _pose_slate(game.pk, seat, number)


def specimens(game: Game, team: Team, number: int) -> list[Attempt]:
    """Unsaved versions that are no pupil's, for the teacher to look at."""
    if not poses_situations(game):
        return []
    situation_set = situation_set_of(game, team, number)
    return [
        _posed(game, situation_set, Attempt(round_number=number, key=key, secret_seed="specimen"))
        for key in due_situations(game, situation_set)
        if is_posable(game.rules.situations[key], facts_in_words(game.rules, situation_set.facts))
    ]


def count_unanswered(game: Game, seat: Seat) -> int:
    """Of the open round's situations."""
    number = game.open_round
    if game.is_reopened:
        return sum(not attempt.is_final for attempt in attempts_of(game, seat, number))
    chosen = SituationSet.objects.filter(team=seat.team_id or 0, round_number=number)
    stored = next(iter(chosen.values_list("situations", flat=True)), None)
    due = scripts_of(game, number) if stored is None else set(stored)
    due -= set(situation_options(game).skipped_situations)
    begun = Attempt.objects.filter(team=seat.team_id or 0, round_number=number)
    answered = {each.key for each in begun if each.seat_id in (seat.pk, None) and each.is_final}
    most = max(len(due), situations_a_round(game))
    return min(len(due - answered), max(0, most - len(answered)))


def round_attempts(game_id: int, number: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(team__game=game_id, round_number=number).order_by("pk")


def within_reach(seat: Seat, number: int, team_id: int | None = None) -> QuerySet[Attempt]:
    own_or_team = Q(seat=seat) | Q(seat=None, team=team_id or seat.team_id)
    return Attempt.objects.filter(own_or_team, round_number=number)


def slate_of(
    game: Game,
    seat_id: int,
    situation_set: SituationSet,
    attempts: Iterable[Attempt],
    asked: Sequence[str] | None = None,
) -> Slate:
    """Work done is kept if the pupil moves, a round is reopened or the teacher changes who answers.

    `attempts` are the round's, and may include other people's. A reopened round has what was
    `asked` at its first close, as far as it can still be posed."""

    def is_wanted(attempt: Attempt) -> bool:
        return (attempt.seat_id is None) == situation_options(game).answers_by_team

    own = [
        attempt
        for attempt in attempts
        if (
            attempt.seat_id == seat_id
            if attempt.seat_id
            else attempt.team_id == situation_set.team_id
        )
        and (is_wanted(attempt) or attempt.is_final or attempt.hints_opened)
        and (asked is not None or attempt.key not in situation_options(game).skipped_situations)
    ]
    own.sort(key=lambda each: (bool(each.answered_at), each.is_final, each.hints_opened))
    by_key = {attempt.key: attempt for attempt in own}
    if asked is not None:
        posable = {
            *situation_set.situations,
            *(key for key, each in by_key.items() if each.is_final),
        }
        return {key: by_key.get(key) for key in asked if key in posable}
    due = due_situations(game, situation_set)
    kept = [key for key, each in by_key.items() if each.answered_at and key not in due]
    while (
        kept and len(due) + len(kept) > situations_a_round(game) and due and due[-1] not in by_key
    ):
        if game.rules.situations[due[-1]].round:
            break
        due.pop()
    return {key: by_key.get(key) for key in (*due, *kept)}


def _own_slate(game: Game, seat: Seat, number: int) -> tuple[SituationSet, Slate]:
    """A round that has closed once is met in the team that the pupil was in then."""
    is_reopened = game.is_reopened and number == game.open_round
    then = participation_of(seat, number) if is_reopened or number < game.open_round else None
    team = then.team if then else seat.team
    assert team
    situation_set, attempts = (
        situation_set_of(game, team, number),
        within_reach(seat, number, team.pk),
    )
    asked = then.situations if then and is_reopened else None
    slate = slate_of(game, seat.pk, situation_set, attempts, asked)
    is_settled = is_reopened and seat.pk not in may_still_answer(game)
    return situation_set, {
        key: attempt
        for key, attempt in slate.items()
        if key not in situation_options(game).skipped_situations
        and (not is_settled or (attempt and attempt.is_final))
    }


def _is_current(attempt: Attempt, situation_set: SituationSet) -> bool:
    return attempt.is_final or (
        attempt.team_id == situation_set.team_id and not attempt.is_outdated
    )


@transaction.atomic
def _pose_slate(game_id: int, seat: Seat, number: int) -> list[Attempt]:
    game, attempts = lock_game(game_id), []
    situation_set, slate = _own_slate(game, seat, number)
    for key, stored in slate.items():
        attempt = stored or Attempt(
            seat=None if situation_options(game).answers_by_team else seat,
            round_number=number,
            key=key,
            secret_seed=secret_seed_of(game, seat.pk, situation_set.team_id, number),
        )
        try:
            if not (stored and _is_current(stored, situation_set)):
                _posed(game, situation_set, attempt).save()
        except UnposableError:
            _withdraw(game, situation_set, key)
        else:
            attempts.append(attempt)
    return attempts


def _withdraw(game: Game, situation_set: SituationSet, key: str) -> None:
    """A team briefed before an upgrade may hold a situation that is now known to be senseless."""
    if situation_set.round_number > game.closed_rounds:
        situation_set.situations = [each for each in situation_set.situations if each != key]
        situation_set.save(update_fields=["situations"])


def secret_seed_of(game: Game, seat_id: int, team_id: int, number: int) -> str:
    """Known before it is used, so that practice can keep clear of a version still to be asked."""
    respondent = f"team {team_id}" if situation_options(game).answers_by_team else seat_id
    return sha256(f"{game.secret_seed}/{respondent}/{number}".encode()).hexdigest()[:32]


def last_books(game: Game, situation_set: SituationSet) -> RoundBooks:
    team_id = situation_set.team_id
    return books_of(game, [team_id], situation_set.round_number - 1)[team_id]


def _posed(game: Game, situation_set: SituationSet, attempt: Attempt) -> Attempt:
    books = last_books(game, situation_set) if game.rules.situations[attempt.key].exercise else None
    return posed_for(game, situation_set, attempt, books)


def posed_for(
    game: Game, situation_set: SituationSet, attempt: Attempt, books: RoundBooks | None
) -> Attempt:
    """Not saved. With no `books`, it has no exercise."""
    drawn = StoredVersion.drawn(game, attempt.key, situation_set.facts, attempt.secret_seed, books)
    attempt.content = drawn.model_dump(mode="json")
    attempt.team_id, attempt.is_outdated = situation_set.team_id, False
    return attempt
