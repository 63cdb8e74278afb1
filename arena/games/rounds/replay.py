"""Playing stored rounds again, to prove that what was published follows from what was decided."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from arena.engine.accounting.ledger import replay_entries
from arena.games.rounds.positions import StoredRound, read_round
from arena.games.rounds.postings import accounts_by_round, entries_of
from arena.models import Game


class ReplayVerdict(NamedTuple):
    number: int
    other_engine: str  # The version that played the round, if it is not this one.
    differences: list[str]


def replay_game(game: Game) -> Iterator[ReplayVerdict]:
    stored = read_round(game, 1)
    for number in range(1, game.open_round):
        following = read_round(game, number + 1)
        if stored.round.engine_version == game.rules.version:
            yield ReplayVerdict(number, "", list(_differences(game, stored, following)))
        else:
            yield ReplayVerdict(number, stored.round.engine_version, [])
        stored = following


def _differences(game: Game, stored: StoredRound, following: StoredRound) -> Iterator[str]:
    number = stored.round.number
    outcome = game.rules.resolve(stored.position, stored.decisions, game.seed, stored.cards)
    if _differ(outcome.position.world, following.round.world):
        yield _("état du marché")
    for key, turn in stored.turns.items():
        report, accounts = outcome.reports[key], accounts_by_round(turn.team)
        books = replay_entries(accounts[number - 1].balances, report.entries)
        closing = dict(following.turns[key].opening)
        closing.pop("signed_loan", None)  # It was agreed after this round had closed.
        parts = {
            _("écritures"): (books.entries, entries_of(turn.team, [number])),
            _("soldes"): ((books.movements, books.closing_balances()), accounts[number]),
            _("indicateurs"): (report.facts, turn.facts),
            _("résultats publics"): (report.public, stored.round.public[key]),
            _("mesures"): (report.measures, turn.measures),
            _("détails"): (report.details, turn.details),
            _("état de clôture"): (outcome.position.companies[key], closing),
        }
        differing = (part for part, pair in parts.items() if _differ(*pair))
        yield from (
            _("%(label)s : %(result)s") % {"label": turn.team.name, "result": part}
            for part in differing
        )


def _differ(replayed: Any, published: Any) -> bool:
    return json.dumps(replayed, sort_keys=True) != json.dumps(published, sort_keys=True)
