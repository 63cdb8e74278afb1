"""An offer as its team reads it: before answering, then once it is settled."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.company.news import NewsItem
from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import total
from arena.engine.dilemmas.sequels import running_sequels
from arena.engine.dilemmas.terms import terms_of
from arena.engine.inputs.dilemmas import ACCEPT, ASKED, REFUSE, UNANSWERED, Dilemma
from arena.engine.inputs.setup import Setup
from arena.engine.operations.economies import earned_costs
from arena.engine.planning.forecast import Outlook
from arena.engine.state import Company
from arena.words import dilemmas as words
from common.numbers import euros, number, percent


class Counter(NamedTuple):
    answer: str
    price: str
    odds: str


class PutOffer:
    """The offer of one round, on this company's figures."""

    def __init__(self, outlook: Outlook, key: str) -> None:
        self._outlook, self._economy, self.key = outlook, outlook.setup.economy, key
        self.dilemma = self._economy.dilemmas[key]
        self._deals = {each: terms_of(outlook.setup, outlook.company, key, each) for each in ASKED}

    def terms(self, answer: str = ACCEPT) -> str:
        return words.terms_words(self._economy, self._deals.get(answer, self._deals[ACCEPT]))

    @property
    def counters(self) -> list[Counter]:
        return [
            Counter(answer, self._price(answer), percent(1 - asked, 0))
            for answer, asked in ASKED.items()
            if asked
        ]

    @property
    def choices(self) -> tuple[tuple[str, str], ...]:
        return (
            (UNANSWERED, _("Pas encore répondu")),
            (ACCEPT, _("Accepter (%(price)s)") % {"price": self._price(ACCEPT)}),
            (REFUSE, _("Refuser")),
            *(
                (each.answer, _("Négocier (%(price)s)") % {"price": each.price})
                for each in self.counters
            ),
        )

    def as_lever(self, chosen: str) -> dict[str, Hashable]:
        """For `economy/offers/lever.html`."""
        title, terms = self.dilemma.title, self.terms()
        return {"title": title, "terms": terms, "choices": self.choices, "chosen": chosen}

    @property
    def effects(self) -> list[str]:
        return words.effect_words(self._economy, self.dilemma)

    @property
    def timing(self) -> str:
        return words.sequel_timing(self.dilemma)

    def bearings(self) -> Iterator[tuple[str, str]]:
        """The company's own figures that the answer turns on."""
        setup, company = self._outlook.setup, self._outlook.company
        if product := self._deals[ACCEPT].product:
            yield _("Votre stock"), number(company.stock[product].units)
            yield _("Coût variable unitaire"), euros(sum(earned_costs(setup, company, product)), 2)
        elif self.dilemma.kind == "stake":
            yield _("Vos capitaux propres"), euros(-total(company.balances, accounts.EQUITY))
        if self.dilemma.kind in ("stake", "prompt_payment"):
            yield _("Votre trésorerie nette"), euros(total(company.balances, ("5",)))
        elif not product:
            yield _("Dernier chiffre d’affaires"), euros(company.revenue)
            yield _("Dernière demande"), number(sum(company.demand.values()))

    def _price(self, answer: str) -> str:
        return words.price_words(self.dilemma, self._deals[answer])


class SettledOffer(NamedTuple):
    dilemma: Dilemma
    outcome: str
    terms: str
    is_struck: bool


def offer_of(outlook: Outlook) -> PutOffer | None:
    key = outlook.setup.dilemma_keys.get(outlook.round_number)
    return PutOffer(outlook, key) if key else None


def settled_offer(setup: Setup, company: Company, round_number: int) -> SettledOffer | None:
    """`company` is as it stands at any time after that round."""
    key = setup.dilemma_keys.get(round_number)
    for deal in company.deals:
        if deal.key == key:
            outcome, terms = words.outcome_words(deal), words.terms_words(setup.economy, deal)
            return SettledOffer(setup.economy.dilemmas[key], outcome, terms, deal.is_struck)
    return None


def sequel_news(setup: Setup, company: Company, round_number: int) -> list[NewsItem]:
    """Never ask for a round that has yet to open: that would tell what is coming."""
    return [
        NewsItem(each.sequel.title, each.sequel.news, words.sequel_timing(each))
        for each in running_sequels(setup, company, round_number).values()
    ]
