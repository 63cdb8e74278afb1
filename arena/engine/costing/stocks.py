"""Why a stock of finished goods is written down, and to what."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents, prorate
from arena.engine.records import GoodsRound


class Impairment(NamedTuple):
    obsolete: int  # Units of a version that has ended, beyond those that are surplus anyway.
    surplus: int  # Units beyond the round's demand.
    cost: Cents  # Of both.
    present_value: Cents


def impairment(card: GoodsRound, demand: int) -> Impairment:
    surplus = max(0, card.closing.units - demand)
    cost = prorate(card.closing.value, card.written_down, card.closing.units or 1)
    return Impairment(card.written_down - surplus, surplus, cost, cost - card.write_down)
