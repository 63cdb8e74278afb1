"""What the coach knows when it is asked: nothing that the pupil could not read on a page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.engine.accounting.statements import FIGURES, Accounts, FigureSet
from arena.engine.inputs.setup import Setup
from arena.games.rounds.postings import accounts_by_round
from arena.models import Game, Seat, Team
from arena.scenarios.formulas import Facts
from pedagogy.coach.discretion import Problem, open_problems
from pedagogy.debrief.background import read_debrief
from pedagogy.debrief.explanation import Debrief
from pedagogy.situations.situation_sets import known_facts

_LINES = FigureSet(*FIGURES.values())


class Setting(NamedTuple):
    debrief: Debrief | None  # None in round 1, and for a moment after each close.
    facts: Facts  # As the open round began.
    books: Mapping[int, Accounts] = {}  # By round, from 0 for the opening.
    closes: Mapping[int, Facts] = {}  # What each closed round reported.
    setup: Setup | None = None
    problems: Sequence[Problem] = ()  # The situations that the asker has yet to answer.
    asked: Sequence[str] = ()  # The coach's earlier questions in this round.
    last_subject: str = ""

    @property
    def last_round(self) -> int:
        return max(self.closes, default=0)


def setting_of(game: Game, team: Team, seat: Seat) -> Setting:
    """In the reader's language."""
    number, books, rules = game.closed_rounds, accounts_by_round(team), game.economy_rules
    lines = _LINES.amounts(books[number]) if number in books and number else {}
    return Setting(
        debrief=read_debrief(game, team, number) if number else None,
        facts={**lines, **known_facts(game, team, game.open_round)},
        books=books,
        closes=dict(team.turns.filter(number__lte=number).values_list("number", "facts")),
        setup=rules.setup.known if rules else None,
        problems=open_problems(game, seat),
    )
