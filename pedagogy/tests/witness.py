"""What really happened to a team, read from its journal and by playing its round again. It never
reads the facts that situations are written on."""

import re
from collections import Counter
from functools import cache, cached_property
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

from arena import scenarios
from arena.engine.accounting.ledger import CARRYING_JOURNALS
from arena.engine.inputs.plan import admitted
from arena.scenarios.situation_files import wordings
from common.numbers import parse_number

OPERATING = ("60", "61", "62", "63", "64", "65", "68", "70", "71", "75", "78")
VARIABLE = ("60", "6211", "6222", "6242", "71")
ABSORBED = "713552"  # The fixed costs that a stock carries.
STABLE = ("1", "2", "6", "7")
NUMBER = re.compile(r"[−+]?\d[\d\u202f]*(?:,\d+)?(?:\u00a0[€%])?")


def numbers_in(text):
    """In the engine's units: cents, fractions and counts."""
    scales = {"€": 100, "%": 0.01}
    return [float(parse_number(each)) * scales.get(each[-1], 1) for each in NUMBER.findall(text)]


@cache
def given_keys(trade, key, from_level):
    """The lines of figures of one wording, in the order of its page."""
    root = Path(scenarios.__file__).parent
    folders = root / trade / "situations", root / "small_business_situations"
    file = next(file for folder in folders if (file := folder / f"{key}.toml").exists())
    (rules,) = (rules for _, rules, _ in wordings(file) if rules.get("from_level") == from_level)
    return rules["given"]


def total(amounts, prefixes):
    return sum(amount for account, amount in amounts.items() if account.startswith(prefixes))


def mean_price(decision, report):
    """With several products, what the journal shows that customers paid."""
    prices = [value for name, value in decision.items() if name.partition(".")[0] == "price"]
    if len(prices) > 1 and report.facts["sold"]:
        sales = -Books(report.entries, {}).moved("70")
        return int(sales / report.facts["sold"] + 0.5)
    return sum(prices) // len(prices)


class Books:
    """A round's entries, on the balances that it opened with."""

    def __init__(self, entries, balances):
        self.entries, self.balances = entries, balances
        self.moves = Counter()
        for entry in entries:
            if entry.journal not in CARRYING_JOURNALS:
                for account, amount in entry.lines:
                    self.moves[account] += amount
        self.revenue, self.variable = -self.moved("70"), self.moved(VARIABLE) - self.moved(ABSORBED)
        self.margin = self.revenue - self.variable
        self.operating, self.income = -self.moved(OPERATING), -self.moved(("6", "7"))
        self.fixed = self.margin - self.operating

    def moved(self, prefixes):
        """Debits less credits."""
        return total(self.moves, prefixes)

    def before(self, prefixes):
        return total(self.balances, prefixes)

    def after(self, prefixes):
        return self.before(prefixes) + self.moved(prefixes)

    @cached_property
    def unaided(self):
        """The same books, without the entries by which the bank stepped in."""
        rescues = ("forced_factoring", "rescue_credit")
        return Books([e for e in self.entries if e.label not in rescues], self.balances)

    def rescue(self):
        """The invoices that the bank sold, and the credit that it imposed."""
        return [-self.posted("forced_factoring", "41"), self.posted("rescue_credit", "512")]

    def posted(self, label, account):
        entries = (entry for entry in self.entries if entry.label == label)
        return sum(amount for e in entries for name, amount in e.lines if name.startswith(account))

    def debits(self, account):
        lines = (line for entry in self.entries for line in entry.lines)
        return sum(amount for name, amount in lines if name.startswith(account) and amount > 0)


class Close(Books):
    """One company's closed round."""

    def __init__(self, rules, key, played, report):
        self.rules, self.key, self.played, self.report = rules, key, played, report
        decisions = {name: admitted(rules.setup, each) for name, each in played.decisions.items()}
        self.decision = decisions[key] | report.details["trace"]["cuts"]
        self.opening = played.position.companies[key]
        trace = report.details["trace"]
        self.supply, self.events, self.bank = trace["supply"], trace["events"], trace["cash"]
        self.demand = sum(trace["sales"]["demand"].values())
        self.served = sum(trace["sales"]["sold"].values())
        self.special = trace["sales"]["special_order"]
        self.sold, self.unmet = self.served + self.special, self.demand - self.served
        self.sold += trace["sales"]["cleared"]
        super().__init__(report.entries, self.opening["balances"])
        batch = sum(map(Counter, self.supply["batches"].values()), Counter())
        self.launched, self.scrapped = batch["launched"], batch["scrapped"]
        self.produced = self.launched - self.scrapped + batch["subcontracted"]
        self.machines, self.labour = self.supply["machine_capacity"], self.supply["labour_capacity"]
        self.capacity = min(self.machines, self.labour)
        self.opening_stock = sum(units for units, _ in self.opening["stock"].values())
        self.stock = self.opening_stock + self.produced - self.sold
        self.price = mean_price(self.decision, report)
        self._rivals = {other: decision for other, decision in decisions.items() if other != key}

    @cached_property
    def rival_prices(self):
        played, reports = self.played, {}
        if len(self.rules.economy.products) > 1:
            _, reports = self.rules.resolve(played.position, played.decisions, played.seed)
        return [mean_price(each, reports.get(key)) for key, each in self._rivals.items()]

    @property
    def rival_price(self):
        return fmean(self.rival_prices)

    def had(self, **changes):
        """The same round, had the team decided otherwise."""
        decisions = {**self.played.decisions, self.key: {**self.decision, **changes}}
        played = self.played._replace(decisions=decisions)
        outcome = self.rules.resolve(played.position, decisions, played.seed)
        return Close(self.rules, self.key, played, outcome.reports[self.key])


class Witness:
    """A team as a round opens, with the page that it is shown."""

    def __init__(self, trade, case):
        game, turn = self.game, self.turn = case.game, case.turn
        self.case, self.question, self.level = case, case.posed.question, game.rules.setup.level
        self._lines = given_keys(trade, case.posed.key, case.situation.from_level)
        self.economy, self.days = game.rules.economy, game.rules.setup.days
        self.company = turn.played.position.companies[turn.key]

    @cached_property
    def closes(self):
        own = (each for each in self.game.turns if each.key == self.turn.key)
        return [
            Close(self.game.rules, each.key, each.played, each.report)
            for each in own
            if each.number <= self.turn.number
        ]

    @property
    def coming(self):
        """The round as it then went."""
        return self.closes[-1]

    @property
    def past(self):
        return self.closes[:-1]

    @property
    def last(self):
        return self.past[-1]

    @property
    def earlier(self):
        return self.past[-2]

    def now(self, prefixes):
        return total(self.company["balances"], prefixes)

    @property
    def given(self):
        values = (value for _, value in self.question.given)
        return dict(zip(self._lines, values, strict=True))

    @cached_property
    def page(self):
        """Each line's figure, or its figures if it has several."""
        lines = {key: numbers_in(text) for key, text in self.given.items()}
        return SimpleNamespace(
            **{k: each[0] if len(each) == 1 else each for k, each in lines.items()}
        )

    def shown(self, key):
        """A figure of the page: a claim about the coming round must follow from these."""
        return numbers_in(self.given[key])[0]
