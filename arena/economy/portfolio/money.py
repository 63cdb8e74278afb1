"""Prices and rates in a market's own currency."""

from arena.engine.inputs.markets import Territory
from common.numbers import NO_BREAK_SPACE, affixes, euros, number


def local_price(territory: Territory, cents: float) -> str:
    if not territory.currency:
        return euros(cents, 2)
    return _in_currency(territory.currency.symbol, number(cents / 100, 2))


def rate_words(territory: Territory, rate: float) -> str:
    unit = _in_currency(territory.currency.symbol if territory.currency else "€", "1")
    return NO_BREAK_SPACE.join((unit, "=", number(rate, 4, unit="€")))


def _in_currency(symbol: str, digits: str) -> str:
    """Its sign stands where the reader's language puts the euro's."""
    before, after = affixes("€")
    return f"{before}{digits}{after}".replace("€", symbol)
