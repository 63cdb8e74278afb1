"""Every exercise, and drawing one from a company's books."""

from collections.abc import Callable, Mapping

from arena.scenarios.exercises import ExerciseKey
from pedagogy.exercises.books import RoundBooks
from pedagogy.exercises.draft import Draft, UnfitBooksError, require
from pedagogy.exercises.makers import costs, finance, results
from pedagogy.exercises.records import Exercise, Pick, Row

MAKERS: Mapping[ExerciseKey, Callable[[Draft], None]] = {
    "sort_charges": costs.sort_charges,
    "sort_balance_sheet": finance.sort_balance_sheet,
    "income_statement": results.income_statement,
    "balance_sheet": finance.balance_sheet,
    "value_added": results.value_added,
    "value_sharing": results.value_sharing,
    "break_even": costs.break_even,
    "depreciation": finance.depreciation,
    "vat": finance.vat,
    "working_capital": finance.working_capital,
    "caf": results.caf,
    "full_cost": costs.full_cost,
    "variances": costs.variances,
    "note_profit": costs.note_profit,
    "note_break_even": costs.note_break_even,
    "note_cash": finance.working_capital,
    "chart_costs": costs.chart_costs,
    "chart_break_even": costs.chart_break_even,
}
NOTES = ("note_profit", "note_break_even", "note_cash")


def make_exercise(
    key: ExerciseKey, books: RoundBooks, seed: str, *, supposes: bool = True, is_long: bool = False
) -> Exercise | None:
    """The same seed gives the same one. None if these books make no sense of it.

    Unless it `supposes`, its answers are the books' own, which only suits paper. So does the
    longer list of questions."""

    def made(misled_at: str = "") -> Draft:
        draft = Draft(
            books, f"{seed}/{key}", supposes=supposes, is_long=is_long, misled_at=misled_at
        )
        MAKERS[key](draft)
        require(draft.blanks)
        return draft

    try:
        draft = made()
        exercise = Exercise(
            key=key,
            round_number=books.number,
            rows=tuple(draft.rows),
            suppositions=tuple(draft.suppositions),
            picks=tuple(draft.picks),
            blanks=tuple(draft.blanks),
            plane=draft.plane,
        )
        if key not in NOTES:
            return exercise
        require(len(draft.slips) > 1)
        wrong = draft.random.choice(list(draft.slips))
        return _as_note(exercise, made(wrong), wrong)
    except UnfitBooksError:
        return None


def _as_note(exercise: Exercise, misled: Draft, wrong: str) -> Exercise:
    claims = tuple(Row(key=blank.key, amount=blank.answer) for blank in misled.blanks)
    place = [claim.key for claim in claims].index(wrong)
    return exercise.model_copy(
        update={
            "picks": (Pick(subject=Row(key="first_error"), options=claims, right=place),),
            "blanks": (exercise.blanks[place],),
            "slip": misled.slips[wrong],
        }
    )
