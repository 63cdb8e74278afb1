"""Which levers matter this round. A product that is not on sale needs no price."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from arena.economy.volumes import Figures
from arena.engine.inputs.levers import Control
from arena.engine.inputs.markets import Territory
from arena.engine.inputs.setup import Setup
from arena.engine.market.outlets import open_markets
from arena.engine.operations.feasibility import on_sale
from arena.engine.state import Company

PROJECT_LEVERS = ("performance", "convenience")
_IN_A_MARKET = ("price", "expected_sales", "marketing", "hedge")


class Presence(NamedTuple):
    """By control's name."""

    idle: frozenset[str] = frozenset()  # The engine ignores them, and pages leave them out.
    fresh: frozenset[str] = frozenset()  # For a product or a market in its first round.


EVERYWHERE = Presence()


def presence_of(setup: Setup, company: Company) -> Presence:
    if not setup.home:
        return EVERYWHERE
    products, markets = on_sale(setup, company), open_markets(setup, company)

    def is_idle(control: Control) -> bool:
        if control.key in PROJECT_LEVERS:
            return control.product in company.projects
        if control.key == "entry":
            return control.part in company.markets
        return _is_outside(control, {*products, *markets})

    idle = frozenset(each.name for each in setup.open_controls if is_idle(each))
    return Presence(
        idle, _unlisted(setup, company.prices) - idle if company.prices else frozenset()
    )


def ignored_in(setup: Setup, facts: Figures) -> frozenset[str]:
    """The levers of what was not on sale in a closed round."""
    if not setup.home:
        return frozenset()
    return _unlisted(setup, [key for key in setup.listings if price_fact(key) in facts])


def price_fact(listing: str) -> str:
    return f"price_{listing.replace('.', '_')}"


def _unlisted(setup: Setup, listings: Iterable[str]) -> frozenset[str]:
    parts = {part for key in listings for part in setup.listings[key][:2]}
    controls = (each for each in setup.open_controls if each.key not in PROJECT_LEVERS)
    return frozenset(each.name for each in controls if _is_outside(each, parts))


def _is_outside(control: Control, parts: Collection[str]) -> bool:
    """`parts` has products and markets, which share no key."""
    market = control.part if control.key in _IN_A_MARKET else ""
    return any(part and part not in parts for part in (control.product, market))


def markets_in_reach(setup: Setup) -> dict[str, Territory]:
    """Those that this level lets a company enter, after its own."""
    entries = {each.part for each in setup.open_controls if each.key == "entry"}
    markets = setup.economy.markets.items()
    return {key: each for key, each in markets if key == setup.home or key in entries}


def segments_in_reach(setup: Setup) -> list[str]:
    markets = {"", *markets_in_reach(setup)}
    return [key for key, each in setup.economy.segments.items() if each.market in markets]
