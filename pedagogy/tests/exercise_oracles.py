"""What each exercise's answers must be, from the journal's lines alone.

A supposition is posted as the entry that it describes, and every answer is then summed afresh.
"""

from collections import Counter
from math import ceil

# The account debited, and the one credited.
SUPPOSED_ENTRIES = {
    "forgotten_sale": ("411", "701"),
    "forgotten_bill": ("623", "401"),
    "bonus": ("6411", "512"),
    "more_depreciation": ("6811", "28154"),
    "dearer_rent": ("613", "512"),
    "dearer_purchases": ("601", "512"),
    "new_loan": ("512", "164"),
    "new_capital": ("512", "101"),
    "more_stock": ("37", "512"),
}
CHARGES = {
    "raw_materials": "601",
    "subcontracting": "604",
    "supplies": "606",
    "goods_bought": "607",
    "commissions": "6222",
    "rent": "613",
    "maintenance": "615",
    "insurance": "616",
    "training": "618",
    "advertising": "623",
    "staff": "64",
    "wear": "6811",
}
VARIABLE = ("raw_materials", "subcontracting", "supplies", "goods_bought", "commissions")
VARIABLE += ("packaging", "deliveries", "card_fees", "royalties")
OWNED = ("fixed_assets", "stock_value", "receivables", "vat_credit", "placements", "cash")
ROUNDING = 3  # Euros: an exercise's data are whole ones.


class Journal:
    """In euros. `earlier` and `entries` are the entries before the round, and during it."""

    def __init__(self, earlier, entries, sold, vat_rate, exercise):
        self.sold, self.vat_rate, self.exercise = sold, vat_rate, exercise
        self.moved, self.stands, self.declared = Counter(), Counter(), {}
        for entry in (*earlier, *entries):
            for account, cents in entry.lines:
                self.stands[account] += cents / 100
        for entry in entries:
            if entry.label == "vat_return":
                self.declared = {account: cents / 100 for account, cents in entry.lines}
            for account, cents in entry.lines if entry.journal not in ("AN", "AF", "CL") else ():
                self.moved[account] += cents / 100
        self.supposed = {
            each.key: {name: amount.value for name, amount in each.amounts.items()}
            for each in exercise.suppositions
        }
        for key in self.supposed.keys() & SUPPOSED_ENTRIES:
            for account, sign in zip(SUPPOSED_ENTRIES[key], (1, -1), strict=True):
                self.moved[account] += sign * self.amount(key)
                self.stands[account] += sign * self.amount(key)

    def amount(self, key):
        return self.supposed.get(key, {}).get("amount", 0)

    def debit(self, *prefixes):
        return sum(euros for account, euros in self.moved.items() if account.startswith(prefixes))

    def balance(self, *prefixes):
        return sum(euros for account, euros in self.stands.items() if account.startswith(prefixes))

    def answers(self):
        """Each as a function, since some have no meaning for some teams."""
        return self._results() | self._costs() | self._finance() | self._sorted()

    def _results(self):
        debit = self.debit
        added = -debit("70", "71", "72", "60", "61", "62")
        kept = added - debit("64", "66", "63", "69")
        return {
            "total_income": lambda: -debit("7"),
            "total_charges": lambda: debit("6"),
            "net_income": lambda: -debit("6", "7"),
            "sales_and_output": lambda: -debit("70", "71", "72"),
            "intermediate_consumption": lambda: debit("60", "61", "62"),
            "value_added": lambda: added,
            "staff_share": lambda: debit("64") / added,
            "lenders_share": lambda: debit("66") / added,
            "state_share": lambda: debit("63", "69") / added,
            "kept": lambda: kept,
            "kept_share": lambda: kept / added,
            "ebe": lambda: added - debit("74", "63", "64"),
            "caf": lambda: -debit("6", "7") + debit("68", "78", "657", "757"),
        }

    def _costs(self):
        debit, sold, supposed = self.debit, self.sold, self.supposed
        sales, variable = -debit("70"), debit("60", "6211", "6222", "6242", "71")
        variable -= debit("713552")  # The fixed costs that a stock carries.
        operating = -debit("6", "7") + debit("66", "76", "67", "77", "69")
        margin = sales - variable
        fixed = margin - operating
        budget = supposed.get("budget")
        return {
            "contribution": lambda: margin,
            "margin_rate": lambda: margin / sales,
            "break_even": lambda: fixed / (margin / sales),
            "break_even_units": lambda: ceil(fixed / (margin / sold)),
            "safety_margin": lambda: operating / (margin / sales),
            "operating_result": lambda: operating,
            "result_before_tax": lambda: operating - debit("66", "76"),
            "full_cost": lambda: sales - operating,
            "unit_full_cost": lambda: (sales - operating) / sold,
            "unit_result": lambda: operating / sold,
            "units_sold": lambda: supposed["volume"]["units"],
            "total_costs": lambda: fixed + variable / sold * supposed["volume"]["units"],
            "revenue_variance": lambda: sales - budget["units"] * budget["price"],
            "volume_variance": lambda: (sold - budget["units"]) * budget["price"],
            "price_variance": lambda: (sales / sold - budget["price"]) * sold,
        }

    def _finance(self):
        balance, debit, new = self.balance, self.debit, self.supposed.get("equipment")
        equity = -balance("10", "11", "12", "6", "7")
        # A supposed receipt is shown as cash, though it would first repay an overdraft.
        received = self.amount("new_loan") + self.amount("new_capital")
        cash = max(0, balance("512") - received) + received
        assets = balance("2", "3", "41", "4456", "50") + cash
        if self.declared:
            collected = self.declared.get("44571", 0)
            deductible = -self.declared.get("44566", 0) - self.declared.get("44562", 0)
        else:
            collected = -debit("70") * self.vat_rate
            deductible = 0.2 * (debit("60", "61", "62") - debit("603", "616", "627"))
        collected += self.amount("untaxed_sale") * self.vat_rate
        deductible += self.amount("untaxed_bill") * 0.2
        worn = new and new["amount"] / (12 * new["years"]) * new["months"]
        return {
            "total_assets": lambda: assets,
            "total_debts": lambda: assets - equity,
            "equity": lambda: equity,
            "frng": lambda: balance("3", "4", "5"),
            "bfr": lambda: balance("3", "4"),
            "net_cash": lambda: balance("5"),
            "net_value_before": lambda: balance("2"),
            "yearly_depreciation": lambda: new["amount"] / new["years"],
            "all_depreciation": lambda: worn - balance("28"),
            "net_value": lambda: balance("2") + new["amount"] - worn,
            "value_after_three_years": lambda: new["amount"] * (1 - 3 / new["years"]),
            "vat_collected": lambda: collected,
            "vat_deductible": lambda: deductible,
            "vat_due": lambda: collected - deductible,
        }

    def _sorted(self):
        def pile(is_variable):
            subjects = [pick.subject for pick in self.exercise.picks]
            return sum(
                self.debit(CHARGES[each.key]) if each.key in CHARGES else each.amount.value
                for each in subjects
                if (each.key in VARIABLE) == is_variable
            )

        return {"fixed_total": lambda: pile(False), "variable_total": lambda: pile(True)}

    def is_near(self, key, amount):
        """A break-even point magnifies the rounding of a thin margin."""
        expected = self.answers()[key]()
        allowed = {"euros": ROUNDING, "price": 0.01, "percent": 0.0005, "count": 1}[amount.unit]
        if key in ("break_even", "break_even_units", "safety_margin"):
            threshold = self.answers()[key.replace("safety_margin", "break_even")]()
            margin = self.answers()["contribution"]()
            allowed += ROUNDING * (abs(threshold) - self.debit("70")) / abs(margin)
        if amount.unit == "price":
            allowed += ROUNDING / self.sold
        return abs(amount.value - expected) <= allowed

    def check(self):
        exercise = self.exercise
        for blank in exercise.blanks:
            assert self.is_near(blank.key, blank.answer), (blank, self.answers()[blank.key]())
        for pick in exercise.picks:
            chosen = pick.options[pick.right]
            if exercise.slip:
                wrong = [each for each in pick.options if not self.is_near(each.key, each.amount)]
                assert wrong[0] == chosen and chosen.key == exercise.blanks[0].key
            else:
                assert (chosen.key in ("variable", "assets")) == (
                    pick.subject.key in VARIABLE + OWNED
                )
