"""Each team's worksheet. The same game, round and topic always give the same ones."""

from functools import cache, partial
from typing import NamedTuple

from arena.models import Game, Team
from dashboard.reports.worksheets.topics import TOPICS
from pedagogy.exercises.books import books_of
from pedagogy.exercises.catalogue import make_exercise
from pedagogy.exercises.records import Exercise

STAND_INS = ("income_statement", "balance_sheet")


class Worksheet(NamedTuple):
    team: Team
    topic: str
    number: int
    exercises: list[Exercise]


class Worksheets:
    def __init__(self, game: Game) -> None:
        self.game, self.teams = game, list(game.teams.human())
        self._books = cache(partial(books_of, game, [team.pk for team in self.teams]))

    def suits(self, topic: str, number: int) -> bool:
        return any(self._sheet(team, topic, number) for team in self.teams)

    def on(self, topic: str, number: int) -> list[Worksheet]:
        """A team whose books make no sense of the topic gets an earlier round, or another topic."""
        tries = [(each, n) for each in (topic, *STAND_INS) for n in range(number, -1, -1)]
        found = (
            next(filter(None, (self._sheet(team, *each) for each in tries)), None)
            for team in self.teams
        )
        return [sheet for sheet in found if sheet]

    def _sheet(self, team: Team, topic: str, number: int) -> Worksheet | None:
        books = self._books(number)[team.pk]
        seed = f"{self.game.seed}/worksheet/{team.number}/{number}"
        parts = TOPICS[topic].parts_at(self.game.level)
        made = [
            make_exercise(part.exercise, books, seed, supposes=part.supposes, is_long=True)
            for part in parts
        ]
        if not any(each and part.supposes for part, each in zip(parts, made, strict=True)):
            return None
        return Worksheet(team, topic, number, [each for each in made if each])
