"""The first sheet: each product's volumes and stock, then the rates that apply to all."""

from collections.abc import Iterator, Mapping
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.inputs.markets import joined
from arena.engine.operations.development import ending
from arena.engine.planning.drivers import stock_left
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import ProForma
from arena.engine.records import GoodsRound
from common.documents.sheets import AMOUNT, Formula, Input, Sheet, SheetRow, Value
from common.wording import labelled
from pedagogy.planning.budget.exercise import tax_base
from pedagogy.planning.workbook.addresses import FIRST_ROW, RATE, WHOLE, letter, on, sheet_title

_CAPTIONS = {
    "price": gettext_lazy("Prix de vente"),
    "estimate": gettext_lazy("Ventes prévues"),
    "demand": gettext_lazy("Demande, écart compris"),
    "ceiling": gettext_lazy("Ventes possibles, au plus"),
    "opening_units": gettext_lazy("Stock initial"),
    "launched": gettext_lazy("Quantité produite ou achetée"),
    "scrap": gettext_lazy("Taux de rebut"),
    "subcontracted": gettext_lazy("Quantité sous-traitée"),
    "available": gettext_lazy("Quantité disponible"),
    "promised": gettext_lazy("Commandes spéciales, lots et soldes"),
    "sold": gettext_lazy("Quantité vendue"),
    "closing_units": gettext_lazy("Stock final"),
    "opening_value": gettext_lazy("Valeur du stock initial"),
    "cost": gettext_lazy("Coût des entrées en stock"),
    "closing_value": gettext_lazy("Valeur du stock final, au coût moyen pondéré"),
    "opening_fixed": gettext_lazy("Charges fixes contenues dans le stock initial"),
    "unit_fixed": gettext_lazy("Charges fixes imputées par unité produite"),
    "closing_fixed": gettext_lazy("Charges fixes contenues dans le stock final"),
    "write_down": gettext_lazy("Dépréciation du stock final"),
    "gap": gettext_lazy("Écart de la demande à votre prévision"),
    "overdraft_rate": gettext_lazy("Taux annuel du découvert"),
    "first_bank": gettext_lazy("Solde en banque après le premier jour"),
    "last_bank": gettext_lazy("Solde en banque avant les agios"),
    "tax_rate": gettext_lazy("Taux de l’impôt"),
    "reduced_rate": gettext_lazy("Taux réduit de l’impôt"),
    "reduced_profit": gettext_lazy("Bénéfice annuel imposé au taux réduit"),
    "earlier_profit": gettext_lazy("Résultat cumulé avant ce tour, déficits déduits"),
    "taxed_profit": gettext_lazy("Bénéfice imposable cumulé"),
    "booked_tax": gettext_lazy("Impôt déjà comptabilisé"),
}
_KEYS = list(_CAPTIONS)
_SHARED = _KEYS[_KEYS.index("gap") :]
_BY_MARKET = ["price", "estimate"]
_OF_A_PLANT = ["opening_fixed", "unit_fixed", "closing_fixed", "write_down"]
_OF_A_STOCK = [key for key in _KEYS if key not in (*_BY_MARKET, *_OF_A_PLANT, *_SHARED, "ceiling")]
_OF_A_SERVICE = ["demand", "ceiling", "sold", "launched", "subcontracted"]


class Assumptions:
    """A row's key may end in its market's, as in `price.home`."""

    def __init__(self, outlook: Outlook, planned: ProForma) -> None:
        self._outlook, self._planned, self._economy = outlook, planned, outlook.setup.economy
        listings = [outlook.setup.listings[key] for key in planned.result.plan.prices]
        self._markets = list(dict.fromkeys(each.market for each in listings)) or [""]
        self._own = [joined(key, market) for key in _BY_MARKET for market in self._markets]
        self._own += _OF_A_STOCK if self._economy.holds_stock else _OF_A_SERVICE
        self._own += _OF_A_PLANT if self._economy.plant else []
        self._rows = [*self._own, "", *_SHARED]

    def cell(self, key: str, product: str = "", market: str = "") -> str:
        """As another sheet names it."""
        return on("assumptions", self._here(joined(key, market), product))

    def estimates(self, product: str) -> str:
        return f"SUM({on('assumptions', self._estimates(product))})"

    def sheet(self, costs: Mapping[str, str], sums: Mapping[str, str]) -> Sheet:
        """The formulas that add up operations: `costs` by product, and `sums` by key."""
        products = self._economy.products
        columns = [dict(self._product(key, costs[key])) for key in products]
        rows = [SheetRow([self._caption(key), *(c.get(key) for c in columns)]) for key in self._own]
        rows.append(SheetRow([_("Pour toute l’entreprise"), *[None] * len(products)], "section"))
        shared, blanks = self._shared(sums), [None] * (len(products) - 1)
        rows += [SheetRow([str(_CAPTIONS[key]), shared[key], *blanks]) for key in _SHARED]
        note = _(
            "Modifiez les cases jaunes, ici et dans les opérations\u00a0: tout se recalcule. Le "
            "classeur ne vérifie ni votre capacité ni les limites de la banque, et ne sait pas ce "
            "qu’un autre prix ferait à la demande. Rien de ce que vous y changez ne modifie votre "
            "décision."
        )
        headings = [("", 52), *((product.name, 22) for product in products.values())]
        return Sheet(sheet_title("assumptions"), headings, rows, note)

    def _here(self, key: str, product: str = "") -> str:
        column = 1 + (list(self._economy.products).index(product) if product else 0)
        return f"${letter(column)}${FIRST_ROW + self._rows.index(key)}"

    def _estimates(self, product: str) -> str:
        first, last = (self._here(joined("estimate", self._markets[n]), product) for n in (0, -1))
        return f"{first}:{last}"

    def _caption(self, row: str) -> str:
        key, __, market = row.partition(".")
        caption = str(_CAPTIONS[key])
        return labelled(caption, self._economy.markets[market].name) if market else caption

    def _formula(self, product: str, text: str, number_format: str = WHOLE) -> Formula:
        """`text` names cells by their keys, in braces."""
        names = {key: self._here(key, product) for key in self._own} | {"gap": self._here("gap")}
        return Formula(text.format_map(names), number_format)

    def _product(self, product: str, cost: str) -> Iterator[tuple[str, Value]]:
        result, formula = self._planned.result, partial(self._formula, product)
        plan, supply = result.plan.products[product], result.trace.supply
        batch = supply.batches[product]
        sold = self._outlook.setup.by_product(result.trace.sales.sold)[product]
        for market in self._markets:
            if (listing := joined(product, market)) in result.plan.prices:
                # With no sale in the forecast, there is no operation for these to move.
                estimate = result.plan.estimates[listing]
                shown = Input if estimate and sold else _fixed
                yield joined("price", market), shown(result.plan.prices[listing] / 100, AMOUNT)
                yield joined("estimate", market), shown(estimate, WHOLE)
        yield "demand", formula(f"ROUND(SUM({self._estimates(product)})*(1+{{gap}}),0)")
        yield "subcontracted", formula(str(batch.subcontracted))
        if not self._economy.holds_stock:
            idle = supply.capacity - sum(each.launched for each in supply.batches.values())
            is_short = sold < plan.expected_sales
            yield "ceiling", Input(sold if is_short else min(plan.production, sold + idle), WHOLE)
            yield "sold", formula("MIN({demand},{ceiling})")
            yield "launched", formula(f"MAX(0,{{sold}}{batch.launched - sold:+})")
            return
        opening, closing = self._outlook.company.stock[product], stock_left(result, product)
        yield "opening_units", formula(str(opening.units))
        yield "launched", (Input if batch.launched else _fixed)(batch.launched, WHOLE)
        yield "scrap", Input(batch.scrapped / (batch.launched or 1), RATE)
        yield (
            "available",
            formula("{opening_units}+{launched}-ROUND({launched}*{scrap},0)+{subcontracted}"),
        )
        yield "promised", formula(str(opening.units + batch.units - closing.units - sold))
        yield "sold", formula("MAX(0,MIN({demand},{available}-{promised}))")
        yield "closing_units", formula("{available}-{promised}-{sold}")
        yield "opening_value", formula(str(opening.value / 100), AMOUNT)
        yield "cost", Formula(cost)
        value = "ROUND(({opening_value}+{cost})*{closing_units}/MAX(1,{available}),2)"
        yield "closing_value", formula(value, AMOUNT)
        if result.trace.plant:
            yield from self._full_cost(product, result.trace.plant.goods.get(product))

    def _full_cost(self, product: str, goods: GoodsRound | None) -> Iterator[tuple[str, Value]]:
        """A plant's stock also bears fixed costs, and is written down beyond a round's demand."""
        setup, company, result = self._outlook.setup, self._outlook.company, self._planned.result
        formula, held = partial(self._formula, product), company.holdings.get(product)
        launched = result.trace.supply.batches[product].launched
        yield "opening_fixed", _fixed(held.fixed / 100 if held else 0, AMOUNT)
        yield "unit_fixed", Input(goods.made.fixed / 100 / launched if goods and launched else 0)
        borne = "({opening_fixed}+{launched}*{unit_fixed})"
        kept = f"ROUND({borne}*{{closing_units}}/MAX(1,{{available}}),2)"
        yield "closing_fixed", formula(kept, AMOUNT)
        doubtful = "MAX(0,1-{demand}/MAX(1,{closing_units}))"
        if product in ending(setup, company, result.plan):
            doubtful = "1"
        value = f"({{closing_value}}+{{closing_fixed}})*{doubtful}"
        yield "write_down", formula(f"ROUND({value}*(1-{setup.plant.salvage}),2)", AMOUNT)

    def _shared(self, sums: Mapping[str, str]) -> dict[str, Value]:
        tax, rates = tax_base(self._outlook, self._planned), self._outlook.effects
        overdraft_rate = self._economy.finance.overdraft_rate * rates.get("interest_rates", 1)
        return {
            "gap": Input(0, RATE),
            "overdraft_rate": Input(overdraft_rate, RATE),
            "first_bank": Formula(sums["first_bank"]),
            "last_bank": Formula(sums["last_bank"]),
            "tax_rate": Input(tax.rate, RATE),
            "reduced_rate": Input(tax.reduced_rate, RATE),
            "reduced_profit": Input(tax.reduced_profit / 100),
            "earlier_profit": Input(tax.profit / 100),
            "taxed_profit": Formula(f"MAX(0,{self._here('earlier_profit')}+{sums['result']})"),
            "booked_tax": Input(tax.booked / 100),
        }


def _fixed(value: float, number_format: str) -> Formula:
    return Formula(str(value), number_format)
