"""What a reply to an exercise earns, from 0 to 1."""

from statistics import fmean

from pedagogy.exercises.records import Blank, Exercise, Reply

# The rest goes to the figures, which no memory of another game can supply.
PICKS_WEIGHT = 1 / 3


def pick_name(place: int) -> str:
    return f"pick_{place}"


def blank_name(place: int) -> str:
    """Not its key, which in a note would name the wrong line."""
    return f"blank_{place}"


def as_typed(blank: Blank) -> float:
    return blank.answer.value * _typed_scale(blank)


def right_reply(exercise: Exercise) -> Reply:
    picks = {pick_name(n): pick.right for n, pick in enumerate(exercise.picks)}
    return picks | {
        blank_name(n): round(as_typed(blank), 2) for n, blank in enumerate(exercise.blanks)
    }


def verdicts(exercise: Exercise, reply: Reply) -> tuple[list[bool], list[bool]]:
    """Which picks are right, and which blanks."""
    return (
        [reply.get(pick_name(n)) == pick.right for n, pick in enumerate(exercise.picks)],
        [_fills(blank, reply.get(blank_name(n))) for n, blank in enumerate(exercise.blanks)],
    )


def credit(exercise: Exercise, reply: Reply) -> float:
    picks, blanks = verdicts(exercise, reply)
    figures = float(all(blanks)) if exercise.plane else fmean(blanks)
    if not picks:
        return round(figures, 4)
    chance = 1 / len(exercise.picks[0].options)  # Doing no better than it earns nothing.
    picked = max(0, fmean(picks) - chance) / (1 - chance)
    return round(PICKS_WEIGHT * picked + (1 - PICKS_WEIGHT) * figures, 4)


def credit_without_working(key: str) -> float:
    """For a pupil who remembers every pile, or guesses one of a note's three lines."""
    return PICKS_WEIGHT * {"sort": 1, "note": 1 / 3}.get(key.partition("_")[0], 0)


def _fills(blank: Blank, typed: float | None) -> bool:
    if typed is None:
        return False
    return round(abs(typed / _typed_scale(blank) - blank.answer.value), 9) <= blank.tolerance


def _typed_scale(blank: Blank) -> int:
    return 100 if blank.answer.unit == "percent" else 1
