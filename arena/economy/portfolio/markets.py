"""Each market's terms, and where the company stands there."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.terms import payment
from arena.economy.portfolio.money import rate_words
from arena.economy.portfolio.presence import markets_in_reach
from arena.engine.inputs.markets import Territory
from arena.engine.market.outlets import open_markets, rate_of
from arena.engine.planning.forecast import Outlook
from common.numbers import euros, percent


class MarketCard(NamedTuple):
    key: str
    name: str
    is_open: bool
    status: str
    terms: list[tuple[str, str]]


def market_cards(outlook: Outlook) -> list[MarketCard]:
    opened = open_markets(outlook.setup, outlook.company)
    return [
        MarketCard(key, each.name, key in opened, _status(outlook, key), _terms(outlook, key, each))
        for key, each in markets_in_reach(outlook.setup).items()
    ]


def _status(outlook: Outlook, key: str) -> str:
    if key in open_markets(outlook.setup, outlook.company):
        return _("Vous y vendez")
    if wait := outlook.company.markets.get(key):
        return _("Ouvre au tour %(number)s") % {"number": outlook.round_number + wait}
    return _("À ouvrir")


def _terms(outlook: Outlook, key: str, market: Territory) -> list[tuple[str, str]]:
    setup, company, terms = outlook.setup, outlook.company, []
    for name, habit in market.habits.items():
        channel = setup.economy.channels[name]
        figures = {
            "share": percent(habit / sum(market.habits.values()), 0),
            "payment": payment(market.payment_days if channel.on_credit else 0),
            "transport": euros(market.transport + channel.delivery, 2),
        }
        text = _("%(share)s des clients, %(payment)s, transport de %(transport)s l’unité")
        terms.append((channel.name, text % figures))
    if market.currency:
        terms.append((_("Taux de change"), rate_words(market, rate_of(market, company.exchange))))
    if market.overheads:
        terms.append((_("Frais fixes, par tour"), euros(setup.flow(market.overheads))))
    if key != setup.home and key not in company.markets:
        first = outlook.round_number + market.entry_rounds
        text = _("%(cost)s, pour vendre dès le tour %(number)s")
        terms.append(
            (_("Ouverture du marché"), text % {"cost": euros(market.entry_cost), "number": first})
        )
    return terms
