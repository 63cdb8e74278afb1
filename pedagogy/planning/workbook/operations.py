"""One row for each operation of the round: its amount, its VAT, and the months that pay it.

Amounts are credits, so that what brings money in is positive. An operation that follows from the
others, such as the VAT return or the tax, is a formula on the rows above it. Any other that the
forecast posts is written as it stands.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from arena.engine.accounting import accounts
from arena.engine.accounting.calendar import MONTH, YEAR
from arena.engine.accounting.ledger import Label
from arena.engine.accounting.money import Cents
from arena.engine.inputs.markets import joined
from arena.engine.planning.cash_budget import is_bank_s_doing, line_of
from arena.engine.planning.drivers import Driver, drivers_of
from arena.engine.planning.flows import Flow, kind_of
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import ProForma
from arena.scenarios.economy import EconomyRules
from common.documents.sheets import Formula, Input, Sheet, SheetRow, Value
from pedagogy.planning.budget.wording import flow_name
from pedagogy.planning.tables import line_caption, month_names, opening_bank
from pedagogy.planning.workbook import addresses as at
from pedagogy.planning.workbook.addresses import ACCOUNT, FIRST_ROW, RATE, UNIT_PRICE, WHOLE
from pedagogy.planning.workbook.assumptions import Assumptions
from pedagogy.planning.workbook.loans import loan_totals, loans_of

_WAITING_VAT = {
    accounts.VAT_TO_COLLECT: ("vat_due", accounts.VAT_COLLECTED),
    accounts.VAT_TO_DEDUCT: ("vat_deductible", accounts.VAT_ON_PURCHASES),
}
_DECLARED_VAT = (accounts.VAT_COLLECTED, accounts.VAT_ON_PURCHASES, accounts.VAT_ON_ASSETS)
_WORKED_OUT = {"stock_change", "storage", "vat_due", "vat_deductible", "vat_return"}
_WORKED_OUT |= {"absorption", "write_down", "instalments", "overdraft_interest", "corporate_tax"}


class Operations:
    def __init__(
        self, rules: EconomyRules, outlook: Outlook, planned: ProForma, assumptions: Assumptions
    ) -> None:
        self._rules, self._outlook, self._planned = rules, outlook, planned
        self._setup, self._cell = outlook.setup, assumptions.cell
        self._rows: list[SheetRow] = []
        self._estimates = assumptions.estimates
        self._driven: list[tuple[int, Flow, Driver]] = []  # With the number of their row.
        self.flows: list[Flow] = []  # One for each row.
        self.sums: dict[str, str] = {}
        self.loans = loans_of(outlook, planned.result.plan)

        drivers = drivers_of(outlook.setup, planned.result, planned.flows)
        posted = [
            (flow, driver)
            for flow, driver in zip(planned.flows, drivers, strict=True)
            if flow.is_brought_forward or kind_of(flow.label) not in _WORKED_OUT
        ]
        for flow, driver in posted:
            if not _stage(flow):
                self._add_posted(flow, driver)
        self._add_stocks()
        self._add_loans()
        if outlook.setup.vat:
            self._add_vat_transfers()
            self._add_vat_return()
        self._add_as_they_stand(flow for flow, __ in posted if _stage(flow) == "after_vat")
        self._add_overdraft_interest()
        self._add_as_they_stand(flow for flow, __ in posted if _stage(flow) == "after_interest")
        self._add_tax()

    @property
    def costs(self) -> dict[str, str]:
        """By product: its own purchases, and so much a unit for those that products share."""
        costs = {}
        for product, batch in self._planned.result.trace.supply.batches.items():
            own = [
                (row, flow)
                for row, flow, driver in self._driven
                if driver.product == product and driver.kind != "sold"
            ]
            shared = (
                (batch.cost - sum(flow.amount for __, flow in own)) / 100 / (batch.launched or 1)
            )
            terms = [f"-{at.on('operations', f'{at.AMOUNT}{row}')}" for row, __ in own]
            if shared:
                terms.append(f"+ROUND({self._cell('launched', product)}*{shared},2)")
            costs[product] = "".join(terms) or "0"
        return costs

    def column(self, column: str) -> str:
        """The rows so far, as another sheet names them."""
        return at.on("operations", self._above(column))

    def sheet(self) -> Sheet:
        headings = [
            (_("Opération"), 52),
            (_("Compte"), 9),
            (_("Quantité"), 11),
            (_("Prix unitaire"), 13),
            (_("Montant HT"), 15),
            (_("Taux de TVA"), 12),
            (_("TVA"), 13),
            (_("Compte de TVA"), 15),
            (_("Délai (jours)"), 13),
            (_("Étalé sur (jours)"), 16),
            (_("Ligne du budget"), 32),
            (_("Contrepartie"), 13),
            (_("Réglé"), 15),
            (_("Reste dû"), 15),
            *((name, 14) for name in month_names(self._setup.months)),
        ]
        note = _(
            "Un montant positif est un produit ou une ressource\u00a0; un montant négatif, une "
            "charge ou un emploi. Il est réglé à parts égales, une fois son délai passé. Une "
            "intervention de la banque ne se recalcule pas\u00a0: remettez-la à zéro si votre "
            "nouveau plan s’en passe."
        )
        return Sheet(at.sheet_title("operations"), headings, self._rows, note)

    @property
    def _next(self) -> int:
        return FIRST_ROW + len(self._rows)

    def _above(self, column: str) -> str:
        return at.column_to(column, self._next - 1)

    def _add(
        self,
        flow: Flow,
        amount: str = "",
        product: str = "",
        factors: tuple[Value, Value] = (None, None),
        through: str = "",
    ) -> str:
        """`amount` and `through` are formulas, in place of the flow's own. Returns its cell."""
        row = self._next
        cell, vat = f"{at.AMOUNT}{row}", f"{at.VAT}{row}"
        values: list[Value] = [
            flow_name(self._rules, flow.label, flow.account, product),
            int(flow.account),
        ]
        values += [*factors, Formula(amount) if amount else Input(-flow.amount / 100)]
        if flow.vat_account:
            rate = Input(flow.vat_rate if flow.amount else self._setup.purchase_vat_rate, RATE)
            values += [rate, Formula(f"ROUND({cell}*{at.VAT_RATE}{row},2)"), int(flow.vat_account)]
        else:
            values += [None] * 3
        months = [f"{at.month_column(month)}{row}" for month in range(self._setup.months)]
        if flow.through:
            span = max(1, flow.last_day - flow.first_day)
            values += [Input(max(0, flow.last_day - span), WHOLE), Input(span, WHOLE)]
            values += [
                line_caption(line_of(flow)),
                Formula(through, ACCOUNT) if through else int(flow.through),
                Formula(f"SUM({months[0]}:{months[-1]})"),
                Formula(f"{cell}+{vat}-{at.PAID}{row}"),
            ]
            for month in range(len(months)):
                so_far = f"ROUND(({cell}+{vat})*{_share(row, (month + 1) * MONTH)},2)"
                before = f"-SUM({months[0]}:{months[month - 1]})" if month else ""
                values.append(Formula(so_far + before))
        else:
            values += [None] * (6 + len(months))
        self._rows.append(SheetRow(values))
        self.flows.append(flow)
        return cell

    def _add_as_they_stand(self, flows: Iterable[Flow]) -> None:
        for flow in flows:
            self._add(flow)

    def _add_transfer(
        self, label: Label, debited: str, credited: str, amount: str, product: str = ""
    ) -> None:
        cell = self._add(Flow(label, credited, 0), amount, product)
        self._add(Flow(label, debited, 0), f"-{cell}", product)

    def _add_posted(self, flow: Flow, driver: Driver | None) -> None:
        product_of = f"ROUND({at.QUANTITY}{self._next}*{at.PRICE}{self._next},2)"
        if driver and driver.units:
            self._driven.append((self._next, flow, driver))
            if driver.kind == "sold":
                self._add(flow, product_of, driver.product, self._sale(flow, driver))
            else:
                cost = Input(flow.amount / driver.units / 100, UNIT_PRICE)
                factors = Formula(self._bought(driver), WHOLE), cost
                self._add(flow, f"-{product_of}", driver.product, factors)
        elif flow.account == accounts.COMMISSIONS and self.flows[-1].account.startswith("70"):
            rate = Input(flow.amount / -self.flows[-1].amount, RATE)  # Of the sale above it.
            self._add(flow, f"-{product_of}", "", (Formula(f"{at.AMOUNT}{self._next - 1}"), rate))
        elif (
            not flow.through and self.flows and self.flows[-1] == _other_side(flow, self.flows[-1])
        ):
            self._add(flow, f"-{at.AMOUNT}{self._next - 1}")
        else:
            self._add(flow)

    def _sale(self, flow: Flow, driver: Driver) -> tuple[Value, Value]:
        """It keeps its part of the product's sales, and of the price that the customer pays."""
        result, (__, units, product, market, *___) = self._planned.result, driver
        listing, quantity = joined(product, market), self._cell("sold", product)
        whole: float = self._setup.by_product(result.trace.sales.sold)[product]
        if market:
            estimate = self._cell("estimate", product, market)
            quantity += f"*{estimate}/MAX(1,{self._estimates(product)})"
            whole *= result.plan.estimates[listing] / result.plan.products[product].expected_sales
        price = self._cell("price", product, market)
        if (kept := -flow.amount / (units * result.plan.prices[listing])) != 1:
            price = f"ROUND({price}*{kept:.6g},2)"
        return Formula(f"ROUND({quantity}*{units}/{whole:.10g},0)", WHOLE), Formula(price)

    def _bought(self, driver: Driver) -> str:
        if driver.kind == "carried":
            outlet = "sold", driver.market, driver.channel
            rows = [row for row, __, d in self._driven if (d.kind, d.market, d.channel) == outlet]
            return "+".join(f"{at.QUANTITY}{row}" for row in rows)
        if driver.product:
            return self._cell(driver.kind, driver.product)
        batches = self._planned.result.trace.supply.batches
        terms = [
            f"{self._cell('launched', product)}*{units}/{batches[product].launched}"
            for product, units in driver.used.items()
        ]
        # What is bought beyond the needs of production goes into the store.
        return f"{'+'.join(terms) or 0}{driver.units - sum(driver.used.values()):+}"

    def _add_stocks(self) -> None:
        economy, setup = self._setup.economy, self._setup
        if not economy.holds_stock:
            return
        storage = []
        for key, product in economy.products.items():
            change = f"{self._cell('closing_value', key)}-{self._cell('opening_value', key)}"
            self._add_transfer(
                "stock_change", economy.chart.stock, economy.chart.stock_change, change, key
            )
            if plant := self._planned.result.trace.plant:
                self._add_full_cost(
                    key, plant.goods[key].opening.fixed if key in plant.goods else 0
                )
            storage.append(f"{self._cell('closing_units', key)}*{product.storage_cost / 100}")
        vat_account = accounts.VAT_ON_PURCHASES if setup.vat else ""
        flow = Flow("storage", accounts.OVERHEADS, 0, 0, vat_account, accounts.BANK, 0, setup.days)
        self._add(flow, f"-ROUND(({'+'.join(storage)})*{setup.months}/3,2)")

    def _add_full_cost(self, product: str, opening: Cents) -> None:
        change = f"{self._cell('closing_fixed', product)}-{opening / 100}"
        stock, written_down = accounts.FINISHED_GOODS, accounts.GOODS_WRITTEN_DOWN
        self._add_transfer(f"absorption.{product}", stock, accounts.ABSORBED_CHANGE, change)
        loss = self._cell("write_down", product)
        self._add_transfer(f"write_down.{product}", accounts.WRITE_DOWNS, written_down, loss)

    def _add_loans(self) -> None:
        taken = [row for row, flow in enumerate(self.flows, FIRST_ROW) if flow.label == "new_loan"]
        if self.loans[-1].balance:
            self.borrowed = f"{at.AMOUNT}{taken[-1]}"
        else:
            self.borrowed = self._add(
                Flow("new_loan", accounts.BANK_LOANS, 0, through=accounts.BANK)
            )
        paid = Flow("instalments", "", 1, through=accounts.BANK, last_day=self._setup.days)
        totals = loan_totals(len(self.loans), self._setup.months)
        for account, total in zip(
            (accounts.BANK_LOANS, accounts.LOAN_INTEREST), totals, strict=True
        ):
            self._add(paid._replace(account=account), f"-{total}")

    def _add_vat_transfers(self) -> None:
        """VAT on a service waits until its invoice is paid."""
        days = self._setup.days
        for waiting, (label, account) in _WAITING_VAT.items():
            rows = {r: f for r, f in enumerate(self.flows, FIRST_ROW) if f.vat_account == waiting}
            earlier = sum(f.amount for f in self._planned.flows if f.account == waiting)
            earlier -= sum(flow._replace(amount=0).cash_by(days) for flow in rows.values())
            if rows or earlier:
                parts = [f"+ROUND({at.VAT}{row}*{_share(row, days)},2)" for row in rows]
                self._add_transfer(
                    (label, "vat"), waiting, account, f"{earlier / 100}{''.join(parts)}"
                )

    def _add_vat_return(self) -> None:
        term, first = self._setup.economy.tax.vat_payment_days, self._next
        owed = f"SUM({at.AMOUNT}{first}:{at.AMOUNT}{first + len(_DECLARED_VAT) - 1})<0"
        through = f"IF({owed},{accounts.VAT_PAYABLE},{accounts.VAT_CREDIT})"
        flow = Flow("vat_return", "", 0, 0, "", accounts.VAT_PAYABLE, term, term + self._setup.days)
        held = [
            f"{self._outlook.company.balances.get(account, 0) / 100}"
            f"-SUMIF({self._above(at.OF_ACCOUNT)},{account},{self._above(at.AMOUNT)})"
            f"-SUMIF({self._above(at.VAT_ACCOUNT)},{account},{self._above(at.VAT)})"
            for account in _DECLARED_VAT
        ]
        for account, amount in zip(_DECLARED_VAT, held, strict=True):
            self._add(flow._replace(account=account), amount, through=through)

    def _add_overdraft_interest(self) -> None:
        """On the mean sum overdrawn, while the balance moves in a straight line."""
        opening, days = opening_bank(self._outlook) / 100, self._setup.days
        first_day = [
            f"+{at.on('operations', f'{at.PAID}{row}')}"
            for row, flow in enumerate(self.flows, FIRST_ROW)
            if flow.through == accounts.BANK and not flow.last_day
        ]
        self.sums["first_bank"] = f"{opening}{''.join(first_day)}"
        self.sums["last_bank"] = f"{opening}+SUM({self.column(at.PAID)})"
        both = f"{self._cell('first_bank')},{self._cell('last_bank')}"
        crossing = f"MIN({both})^2/(2*(MAX({both})-MIN({both})))"
        mean = f"IF(MIN({both})>=0,0,IF(MAX({both})<=0,-AVERAGE({both}),{crossing}))"
        flow = Flow(
            "overdraft_interest", accounts.BANK_INTEREST, 0, 0, "", accounts.BANK, days, days
        )
        self._add(flow, f"-ROUND({mean}*{self._cell('overdraft_rate')}*{days}/{YEAR},2)")

    def _add_tax(self) -> None:
        in_result = f'(LEFT({self.column(at.OF_ACCOUNT)},1)>="6")'
        self.sums["result"] = f"SUMPRODUCT({in_result}*{self.column(at.AMOUNT)})"
        taxed = self._cell("taxed_profit")
        reduced = f"MIN({taxed},{self._cell('reduced_profit')})"
        tax = f"{reduced}*{self._cell('reduced_rate')}+({taxed}-{reduced})*{self._cell('tax_rate')}"
        charge = f"ROUND({tax},2)-{self._cell('booked_tax')}"
        self._add_transfer("corporate_tax", accounts.INCOME_TAX, accounts.TAX_PAYABLE, charge)


def _stage(flow: Flow) -> str:
    """The engine posts a few operations after the VAT return, or after the overdraft's interest."""
    if is_bank_s_doing(flow) or flow.label == "rescue_interest":
        return "after_interest"
    return "after_vat" if flow.label == "factoring" else ""


def _other_side(flow: Flow, before: Flow) -> Flow:
    return flow._replace(account=before.account, amount=-flow.amount)


def _share(row: int, day: int) -> str:
    """The part of a row that has been paid by that day."""
    return f"MEDIAN(0,1,({day}-${at.DELAY}{row})/${at.SPAN}{row})"
