"""Files each line of a round's entries under a nature, and under what it was booked for."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from arena.engine.accounting.ledger import CARRYING_JOURNALS, Entry
from arena.engine.accounting.money import Cents
from arena.engine.inputs.markets import joined
from arena.engine.inputs.parameters import Economy

OFF_MARKET = "off_market"  # The market and the channel of a special order, a lot or a clearance.

# The natures of the operating result. Each of its lines has exactly one.
WORKSHOP_FIXED = ("pay", "overheads", "depreciation", "lease", "automation", "maintenance")
SELLING = ("marketing", "offices", "channels", "storage")
EXCLUDED = ("write_down", "reversal", "exchange", "incidents", "other_income", "disposals")
FIXED = (*WORKSHOP_FIXED, *SELLING, "development", "general", *EXCLUDED, "fixed_change")

# By the kind of label, then by the part of the economy whose key follows it.
_BY_LABEL = {
    "": {
        "wages": "pay",
        "overheads": "overheads",
        "maintenance": "maintenance",
        "storage": "storage",
        "severance": "incidents",
        "capital_fees": "incidents",
        "covenant_fee": "incidents",
    },
    "products": {
        "project": "development",
        "upkeep": "development",
        # These are filed by their accounts.
        **dict.fromkeys(("supplies", "subcontracting", "stock_change", "cleared_stock"), ""),
        **dict.fromkeys(("absorption", "write_down", "reversal"), ""),
    },
    "markets": {
        "marketing": "marketing",
        "office": "offices",
        "entry": "offices",
        "exchange": "",
        "hedge": "",
    },
    "channels": {"distribution": "channels"},
    "workshops": {"operators": "", "lease": "", "automation_upkeep": "automation"},
}
# The longest prefix wins. A pair is for a debit, then a credit.
_BY_ACCOUNT: dict[str, str | tuple[str, str]] = {
    "10": ("capital_reduced", "capital_raised"),
    "11": "dividends",
    "16": ("repaid", "borrowed"),
    "2": ("acquisitions", ""),
    "28": "",
    "3": "goods_stock",
    "31": "components_stock",
    "39": "",
    "4": "other_creditors",
    "40": "payables",
    "41": "receivables",
    **dict.fromkeys(("42", "43", "4455", "4457"), "other_payables"),
    "4456": "other_receivables",
    **dict.fromkeys(("60", "61", "62", "63", "64"), "general"),
    **dict.fromkeys(("601", "6031"), "components"),
    "604": "subcontracting",
    "606": "supplies",
    "6122": "lease",
    "621": "operators",
    "624": "transport",
    "65": "incidents",
    **dict.fromkeys(("656", "756"), "exchange"),
    "68": "depreciation",
    "6817": "write_down",
    "70": "sales",
    "71": "variable_change",
    "713552": "fixed_change",
    **dict.fromkeys(("72", "74", "75"), "other_income"),
    "757": "disposals",
    "78": "reversal",
}


class Filed(NamedTuple):
    entry: int  # Its place among the round's entries.
    account: str
    amount: Cents
    nature: str
    subjects: tuple[str, ...]


class Filing:
    def __init__(self, entries: Sequence[Entry], economy: Economy | None = None) -> None:
        """With no economy, lines are filed by their accounts alone."""
        labels = dict(_labels(economy)) if economy else {}
        self._lines: dict[str, list[Filed]] = {}
        for place, (_, journal, label, lines) in enumerate(entries):
            named, subjects = labels.get(label if isinstance(label, str) else label[1], ("", ()))
            for account, amount in () if journal in CARRYING_JOURNALS else lines:
                nature = _by_account(account, amount)
                if nature == "general":
                    nature = named or nature
                filed = Filed(place, account, amount, nature, subjects)
                self._lines.setdefault(nature, []).append(filed)

    def lines(self, *natures: str, of: Collection[str] = ()) -> list[Filed]:
        return [
            line
            for nature in natures
            for line in self._lines.get(nature, ())
            if all(subject in line.subjects for subject in of)
        ]

    def total(self, *natures: str, of: Collection[str] = ()) -> Cents:
        """Debits less credits."""
        return sum(line.amount for line in self.lines(*natures, of=of))


def _by_account(account: str, amount: Cents) -> str:
    starts = (account[:length] for length in range(len(account), 0, -1))
    nature = next((_BY_ACCOUNT[start] for start in starts if start in _BY_ACCOUNT), "")
    return nature if isinstance(nature, str) else nature[amount < 0]


def _labels(economy: Economy) -> Iterator[tuple[str, tuple[str, tuple[str, ...]]]]:
    """Each label, with the nature that it gives to a general charge, and its subjects."""
    for part, kinds in _BY_LABEL.items():
        for key in getattr(economy, part) if part else [""]:
            for kind, nature in kinds.items():
                yield joined(kind, key), (nature, (key,))
    for market in economy.markets:
        for channel in economy.channels:
            yield joined("transport", market, channel), ("", (market, channel))
            for product in economy.products:
                yield joined("sale", product, market, channel), ("", (product, market, channel))
    apart = {joined("clearance", key): key for key in economy.products}
    apart |= {f"customer.{n}": order.product for n, order in enumerate(economy.special_orders)}
    for key, dilemma in economy.dilemmas.items():
        if dilemma.kind == "lot":
            apart[joined("offer", key)] = dilemma.product or next(iter(economy.products))
    for label, product in apart.items():
        yield label, ("", (product, OFF_MARKET))
