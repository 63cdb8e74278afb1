"""One company against bots, from the opening balance sheet to the last round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.engine.accounting.ledger import Entry, replay_entries
from arena.engine.accounting.statements import Accounts
from arena.engine.inputs.levers import Decision
from arena.scenarios.contract import Rules
from arena.scenarios.offline import OfflineGame
from competition import ipg

PLAYER = "Votre entreprise"


class CompanyResult(NamedTuple):
    """A company after a round."""

    name: str
    accounts: Accounts
    facts: Mapping[str, float]
    ipg: float  # Over the rounds played so far, as is the rank.
    rank: int


class PlayedGame(NamedTuple):
    rounds: list[list[CompanyResult]]  # The player comes first in each.
    entries: list[Entry]  # The player's, opening entries included.


def play_game(
    rules: Rules, *, seed: int, companies: int, rounds: int, overrides: Sequence[Decision] = ()
) -> PlayedGame:
    """The player follows the suggested plan, but for what `overrides` says of each round."""
    bots = {bot.name: bot.temperament for bot in rules.bots(companies - 1)}
    names = [PLAYER, *bots]
    game = OfflineGame(rules, names, seed)
    balances = dict.fromkeys(names, replay_entries({}, game.opening.entries).balances)
    played = PlayedGame([], list(game.opening.entries))
    scores = []
    for index in range(rounds):
        own = dict(rules.standing_decision(game.position, PLAYER, None))
        if index < len(overrides):
            own |= overrides[index]
        reports = game.play({PLAYER: own, **rules.bot_decisions(game.position, bots)})
        scores.append(ipg.score_round(*game.measured[-1]))
        cash = {name: report.facts["net_cash"] for name, report in reports.items()}
        places = {place.company: place for place in ipg.standings(scores, cash)}
        standings = []
        for name in names:
            books = replay_entries(balances[name], reports[name].entries)
            balances[name] = books.balances
            accounts = Accounts(books.movements, books.balances)
            place = places[name]
            standings.append(
                CompanyResult(name, accounts, reports[name].facts, place.ipg, place.rank)
            )
        played.rounds.append(standings)
        played.entries.extend(reports[PLAYER].entries)
    return played
