"""A scenario's figures must still make sense at both ends of each family's ranges."""

from django.utils.translation import gettext as _

from arena.engine.accounting.opening import open_company
from arena.engine.inputs.parameters import Economy, Product
from arena.engine.inputs.setup import Setup
from arena.engine.planning.forecast import look_ahead
from arena.engine.planning.suggestion import suggested_plan
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from common.numbers import euros
from dashboard.editor.structure.extremes import extremes_of
from dashboard.editor.structure.places import FaultError, Place


def check_worlds(root: Place, economy: Economy) -> list[Setup]:
    """Returns those extreme worlds, for a rehearsal."""
    worlds = []
    for family in (key for key, each in economy.worlds.items() if each.weight):
        for setup in extremes_of(Setup(economy), family):
            _check_prices(root.at("worlds", family, "ranges"), economy, setup.economy)
            worlds.append(setup)
    return worlds


def play_one_round(setup: Setup) -> None:
    company = open_company(setup.economy)[0]
    plan = suggested_plan(look_ahead(setup, World(), company, 1))
    resolve(setup, State(World(), dict.fromkeys("ab", company)), dict.fromkeys("ab", plan), 0, 1)


def _check_prices(place: Place, reference: Economy, drawn: Economy) -> None:
    lever = drawn.levers["price"]
    for key, product in drawn.products.items():
        price = {"price": euros(product.suggested_price, 2)}
        if not 100 * lever.minimum <= product.suggested_price <= 100 * lever.maximum:
            cause = _(
                "le prix conseillé irait jusqu’à %(price)s, hors des bornes de la décision de "
                "prix : élargissez ces bornes, ou resserrez le niveau des prix"
            )
            raise FaultError(place, cause % price)
        if _margin(product) <= 0 < _margin(reference.products[key]):
            cause = _(
                "le coût variable atteindrait le prix conseillé, %(price)s : resserrez la "
                "fourchette des coûts variables"
            )
            raise FaultError(place, cause % price)


def _margin(product: Product) -> int:
    return product.suggested_price - product.materials - product.supplies
