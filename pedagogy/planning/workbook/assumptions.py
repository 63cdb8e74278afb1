"""The first sheet: each product's volumes and stock, then the rates that apply to all."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import ProForma
from common.documents.sheets import AMOUNT, Formula, Input, Sheet, SheetRow, Value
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
_OF_A_STOCK = [key for key in _KEYS if key not in (*_SHARED, "ceiling")]
_OF_A_SERVICE = ["price", "estimate", "demand", "ceiling", "sold", "launched", "subcontracted"]


class Assumptions:
    def __init__(self, outlook: Outlook, planned: ProForma) -> None:
        self._outlook, self._planned, self._economy = outlook, planned, outlook.setup.economy
        self._own = _OF_A_STOCK if self._economy.holds_stock else _OF_A_SERVICE
        self._rows = [*self._own, "", *_SHARED]

    def cell(self, key: str, product: str = "") -> str:
        """As another sheet names it."""
        return on("assumptions", self._here(key, product))

    def sheet(self, costs: Mapping[str, str], sums: Mapping[str, str]) -> Sheet:
        """The formulas that add up operations: `costs` by product, and `sums` by key."""
        products = self._economy.products
        columns = [dict(self._product(key, costs.get(key, "0"))) for key in products]
        rows = [SheetRow([str(_CAPTIONS[key]), *(c[key] for c in columns)]) for key in self._own]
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

    def _product(self, product: str, cost: str) -> Iterator[tuple[str, Value]]:
        result, segments = self._planned.result, self._economy.segments
        plan, supply = result.plan.products[product], result.trace.supply
        batch, sales = supply.batches[product], result.trace.sales.sold
        sold = sum(units for key, units in sales.items() if segments[key].product == product)
        names = {key: self._here(key, product) for key in self._own} | {"gap": self._here("gap")}

        def formula(text: str, number_format: str = WHOLE) -> Formula:
            return Formula(text.format_map(names), number_format)

        yield "price", Input(plan.price / 100)
        yield "estimate", Input(plan.expected_sales, WHOLE)
        yield "demand", formula("ROUND({estimate}*(1+{gap}),0)")
        yield "subcontracted", formula(str(batch.subcontracted))
        if not self._economy.holds_stock:
            idle = supply.capacity - sum(each.launched for each in supply.batches.values())
            is_short = sold < plan.expected_sales
            yield "ceiling", Input(sold if is_short else min(plan.production, sold + idle), WHOLE)
            yield "sold", formula("MIN({demand},{ceiling})")
            yield "launched", formula(f"MAX(0,{{sold}}{batch.launched - sold:+})")
            return
        opening, closing = self._outlook.company.stock[product], result.closing.stock[product]
        yield "opening_units", formula(str(opening.units))
        yield "launched", Input(batch.launched, WHOLE) if batch.launched else formula("0")
        yield "scrap", Input(supply.scrap_rate, RATE)
        yield (
            "available",
            formula("{opening_units}+{launched}-INT({launched}*{scrap})+{subcontracted}"),
        )
        yield "promised", formula(str(opening.units + batch.units - closing.units - sold))
        yield "sold", formula("MAX(0,MIN({demand},{available}-{promised}))")
        yield "closing_units", formula("{available}-{promised}-{sold}")
        yield "opening_value", formula(str(opening.value / 100), AMOUNT)
        yield "cost", Formula(cost)
        value = "ROUND(({opening_value}+{cost})*{closing_units}/MAX(1,{available}),2)"
        yield "closing_value", formula(value, AMOUNT)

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
