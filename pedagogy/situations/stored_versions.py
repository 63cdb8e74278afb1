"""A respondent's version as it is stored: what was drawn, and where to find its words."""

import re
from typing import Any, Self

from arena.engine.inputs.schema import Data
from arena.models import Game
from arena.models.games import frozen_rules, story_language
from arena.scenarios.contract import Options
from arena.scenarios.formulas import Facts
from arena.scenarios.situations import Situation
from arena.scenarios.translations import facts_in_words
from common.languages import speaking
from pedagogy.exercises.books import RoundBooks
from pedagogy.exercises.catalogue import make_exercise
from pedagogy.exercises.marking import as_typed
from pedagogy.exercises.records import Exercise
from pedagogy.exercises.words.review import key_text
from pedagogy.exercises.words.sentences import TASKS
from pedagogy.exercises.words.wording import method_of
from pedagogy.situations.questions import Posed, worded
from pedagogy.situations.versions import Version, draw_version

_ALWAYS_READ = ("suggested_price",)  # It sets the tolerance on a price.


class StoredVersion(Data):
    # The game's, so that an attempt is read with no query.
    scenario: str
    snapshot: str
    options: Options
    # Those that the situation reads. The team's own are worked out again if a round is reopened.
    facts: dict[str, Any]
    version: Version

    @classmethod
    def drawn(
        cls, game: Game, key: str, facts: Facts, seed: str, books: RoundBooks | None = None
    ) -> Self:
        """On the texts as they were written, so that the reader's language changes nothing."""
        rules = game.written_rules
        names, facts = _names_in(rules.situations[key]), facts_in_words(rules, facts)
        with speaking(game.written_language):
            version = draw_version(key, rules.situations[key], facts, seed)
        if books and (asked := rules.situations[key].exercise):
            version = version.model_copy(update={"exercise": make_exercise(asked, books, seed)})
        return cls(
            scenario=game.scenario,
            snapshot=game.snapshot_id,
            options=game.options,
            facts={n: fact for n, fact in facts.items() if n in names or isinstance(fact, str)},
            version=version,
        )

    def worded(self, key: str) -> Posed:
        rules = frozen_rules(self.scenario, self.snapshot, self.options)
        facts = facts_in_words(rules, self.facts)
        with speaking(story_language(self.snapshot)):
            posed = worded(key, rules.situations[key], facts, self.version)
        return _with_exercise(posed, self.version.exercise) if self.version.exercise else posed


def _with_exercise(posed: Posed, exercise: Exercise) -> Posed:
    """It takes the figure's place wherever a question is only quoted, as in a report."""
    method = method_of(exercise)
    question = {
        "figure_key": f"exercise.{exercise.key}",
        "figure_question": str(TASKS[exercise.key]),
        "figure_unit": "",
        "figure_tolerance": "",
        "given_for_figure": (),
    }
    solution = {
        "exercise": exercise,
        "figure": as_typed(exercise.blanks[-1]),
        "figure_text": key_text(exercise),
        "working": method,
    }
    return posed.model_copy(
        update={
            "question": posed.question.model_copy(update=question),
            "solution": posed.solution.model_copy(update=solution),
            "hints": (*posed.hints[:-1], method),
        }
    )


def _names_in(situation: Situation) -> set[str]:
    """Every word of the situation, which includes every name in its formulas."""
    return {*re.findall(r"\w+", situation.model_dump_json()), *_ALWAYS_READ}
