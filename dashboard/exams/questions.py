"""After each round, an exercise on the student's own books."""

from typing import cast

from arena.extensions import ClosedRound
from arena.models import Game
from arena.scenarios.exercises import ExerciseKey
from dashboard.exams.models import Sitting
from pedagogy.exercises.books import books_of
from pedagogy.exercises.catalogue import MAKERS, make_exercise
from pedagogy.exercises.marking import credit
from pedagogy.exercises.records import Exercise, Reply

FIRST_QUESTIONS = ("sort_charges", "income_statement", "break_even", "balance_sheet")
LATER_QUESTIONS = ("income_statement", "break_even", "caf", "working_capital")
LATER_FROM_LEVEL = 3
# For books that make no sense of the question, as when nothing was sold.
LAST_RESORT: ExerciseKey = "balance_sheet"


def usual_questions(level: int) -> list[str]:
    return list(LATER_QUESTIONS if level >= LATER_FROM_LEVEL else FIRST_QUESTIONS)


def possible_questions(game: Game) -> list[ExerciseKey]:
    return [key for key in MAKERS if game.vat or key != "vat"]


def pose_question(closed: ClosedRound) -> None:
    game, number = closed.game, closed.number
    if not game.is_sealed:
        return
    sitting = Sitting.objects.select_related("exam").get(game=game)
    team_id = next(team.pk for team in closed.teams if not team.is_bot)
    asked = cast(ExerciseKey, sitting.exam.questions[number - 1])
    seed = f"{game.secret_seed}/{game.world}/{number}"  # Only the world is the student's own.
    tries = (
        make_exercise(key, books_of(game, [team_id], of)[team_id], seed)
        for key in (asked, LAST_RESORT)
        for of in range(number, -1, -1)
    )
    sitting.secret_exercises[str(number)] = next(filter(None, tries)).model_dump(mode="json")
    sitting.save(update_fields=["secret_exercises"])


def exercises_of(sitting: Sitting) -> dict[int, Exercise]:
    """By round, for those that have been played."""
    return {int(n): Exercise.model_validate(each) for n, each in sitting.secret_exercises.items()}


def reply_to(sitting: Sitting, number: int) -> Reply:
    return dict(sitting.replies.get(str(number), {}).get("figures", {}))


def credits_of(sitting: Sitting) -> dict[int, float]:
    return {n: credit(each, reply_to(sitting, n)) for n, each in exercises_of(sitting).items()}
