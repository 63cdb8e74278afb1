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
    def drawn(cls, game: Game, key: str, facts: Facts, seed: str) -> Self:
        """On the texts as they were written, so that the reader's language changes nothing."""
        rules = game.written_rules
        names, facts = _names_in(rules.situations[key]), facts_in_words(rules, facts)
        with speaking(game.written_language):
            version = draw_version(key, rules.situations[key], facts, seed)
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
            return worded(key, rules.situations[key], facts, self.version)


def _names_in(situation: Situation) -> set[str]:
    """Every word of the situation, which includes every name in its formulas."""
    return {*re.findall(r"\w+", situation.model_dump_json()), *_ALWAYS_READ}
