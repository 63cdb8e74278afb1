"""What an exercise is made from: one company's ledger over one closed round."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from arena.engine.accounting.ledger import Balances
from arena.engine.accounting.statements import Accounts
from arena.models import Game, Posting, Turn

STANDARD_VAT = 0.2


class RoundBooks(NamedTuple):
    number: int  # 0 is the opening balance sheet.
    accounts: Accounts
    vat_return: Balances  # The lines of that entry. Empty in a game without VAT.
    sold: int
    sales_vat: float = STANDARD_VAT


def books_of(game: Game, ids: Sequence[int], number: int) -> dict[int, RoundBooks]:
    """Of the teams with these ids."""
    turns = Turn.objects.filter(team__in=ids, number=number).values_list("team", "facts")
    sold = {team: int(facts.get("sold", 0)) for team, facts in turns if facts}
    movements: dict[int, Counter[str]] = defaultdict(Counter)
    returns: dict[int, Balances] = {}
    postings = Posting.objects.filter(team__in=ids, round_number__lte=number)
    balances = dict(postings.values_list("team", "balances"))  # Each team's latest stays.
    for team, moved, entries in postings.filter(round_number=number).values_list(
        "team", "movements", "entries"
    ):
        movements[team].update(moved)
        for *_, label, lines in entries:
            if label == "vat_return":
                returns[team] = dict(lines)
    rules = game.economy_rules
    return {
        team: RoundBooks(
            number,
            Accounts(movements[team], balances.get(team, {})),
            returns.get(team, {}),
            sold.get(team, 0),
            (rules and rules.economy.tax.vat_rate) or STANDARD_VAT,
        )
        for team in ids
    }
