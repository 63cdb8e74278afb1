"""Where a team stands as a round opens: its closed rounds, and what it can see ahead."""

from functools import lru_cache
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from arena.economy.deciding.played import as_funded
from arena.economy.volumes import Figures
from arena.engine.accounting.ledger import Balances
from arena.engine.inputs.levers import Decision
from arena.engine.planning.forecast import Outlook
from arena.games.plain_sql import read_history
from arena.games.rounds.drafts import TooLateError
from arena.models import Game, Team, Turn
from arena.scenarios.contract import Json
from arena.scenarios.economy import EconomyRules

KEPT_TEAMS = 512


class ClosedTurn(NamedTuple):
    opening_balances: Balances
    played: Decision
    source: str
    facts: Figures
    notices: Json
    events: list[str]  # The keys of those that acted on the round.
    has_studies: bool


class Standpoint(NamedTuple):
    past: list[ClosedTurn]
    outlook: Outlook


def open_turn(team: Team) -> Turn:
    if turn := team.open_turn:
        return turn
    raise _taken_back()


def standpoint(game: Game, team: Team) -> Standpoint:
    """Read once a turn, since taking a round back deletes the turns that follow from it."""
    turn = open_turn(team)
    return _read(cast(EconomyRules, game.rules), game.slug, team.pk, turn.pk, turn.opening_version)


@lru_cache(maxsize=KEPT_TEAMS)
def _read(rules: EconomyRules, slug: str, team_id: int, turn_id: int, version: int) -> Standpoint:
    past: list[ClosedTurn] = []
    for number, row in enumerate(read_history(team_id), 1):
        key, source, world, opening, played, facts, details = row
        if key == turn_id:
            return Standpoint(past, rules.outlook(world, opening, number))
        if not details:
            break
        events = [key for key, first, last in details["trace"]["events"] if first <= number <= last]
        notices, has_studies = details["notices"], bool(details["studies"])
        balances, played = opening["balances"], as_funded(played, details)
        past.append(ClosedTurn(balances, played, source, facts, notices, events, has_studies))
    raise _taken_back()


def _taken_back() -> TooLateError:
    return TooLateError(_("Ce tour n’est plus ouvert. Rechargez la page."))
