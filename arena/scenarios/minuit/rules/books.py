"""Cash only moves through a journal entry. The other currencies are counted beside it."""

from collections.abc import Callable
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import BANK_JOURNAL, Books, Label
from arena.scenarios.minuit.rules.state import Agency, Moment, News
from arena.scenarios.minuit.rules.tables import Loot, Tables
from common.numbers import euros
from common.refusals import RefusedError
from common.wording import counted

PLOTS, VENUES = "211", "213"
FEES, BONUSES, SIGNING = accounts.ARTISTS_FEES, "6413", accounts.RECRUITMENT
TAKINGS, CONTRACTS, GRANTS, PRIZES = "7061", "7062", "74", accounts.OTHER_INCOME
ACCOUNT_NAMES = {
    PLOTS: gettext_lazy("Terrains"),
    VENUES: gettext_lazy("Constructions (salles)"),
    BONUSES: gettext_lazy("Primes et gratifications"),
    TAKINGS: gettext_lazy("Prestations de services (billetterie)"),
    CONTRACTS: gettext_lazy("Prestations de services (contrats)"),
    GRANTS: gettext_lazy("Subventions d’exploitation (missions et épreuves)"),
    # Only in the books of days that were played under minuit-1.
    "6041": gettext_lazy("Achats de prestations artistiques (cachets)"),
    "678": gettext_lazy("Autres charges exceptionnelles (salles cédées ou démolies)"),
    "778": gettext_lazy("Autres produits exceptionnels (prix et défis)"),
}
Source = Literal["takings", "contracts", "missions", "trials", "duels", "bank"]
_ACCOUNT_OF: dict[Source, str] = {
    "takings": TAKINGS,
    "contracts": CONTRACTS,
    "missions": GRANTS,
    "trials": GRANTS,
    "duels": PRIZES,
    "bank": PRIZES,
}
CENTS = 100
NEWS_KEPT = 12
_CURRENCIES: dict[str, Callable[[int], str]] = {
    "xp": lambda count: counted(count, "XP", "XP"),
    "influence": lambda count: counted(count, "Influence", "Influence"),
    "items": lambda count: counted(count, "objet", "objets"),
    "stars": lambda count: counted(count, "Étoile", "Étoiles"),
    "tokens": lambda count: counted(count, "jeton", "jetons"),
}


def money(amount: int) -> str:
    return euros(amount * CENTS)


def loot_text(loot: Loot) -> str:
    parts = [money(n) if name == "cash" else _CURRENCIES[name](n) for name, n in loot if n]
    return ", ".join(parts) or _("rien")


def cash(agency: Agency) -> int:
    return agency.balances.get(accounts.BANK, 0) // CENTS


def post(
    agency: Agency, day: int, label: Label, *lines: tuple[str, int], journal: str = BANK_JOURNAL
) -> None:
    books = Books(agency.balances)
    books.movements = agency.movements
    books.post(day, journal, label, *((account, amount * CENTS) for account, amount in lines))
    agency.balances = books.balances
    agency.unposted += books.entries


def check_cash(agency: Agency, amount: int) -> None:
    if amount > cash(agency):
        raise RefusedError(
            _("Il faut %(amount)s, et votre solde est de %(cash)s.")
            % {"amount": money(amount), "cash": money(cash(agency))}
        )


def charge(now: Moment, agency: Agency, amount: int, account: str, label: Label) -> None:
    """What is owed whatever the balance."""
    post(agency, now.day, label, (account, amount), (accounts.BANK, -amount))


def spend(now: Moment, agency: Agency, amount: int, account: str, label: Label) -> None:
    check_cash(agency, amount)
    charge(now, agency, amount, account, label)


def use(agency: Agency, currency: str, amount: int) -> None:
    held = getattr(agency, currency)
    if held < amount:
        needed = _CURRENCIES[currency](amount)
        raise RefusedError(
            _("Il faut %(needed)s, et vous en avez %(held)s.") % {"needed": needed, "held": held}
        )
    setattr(agency, currency, held - amount)


def earn(
    now: Moment,
    agency: Agency,
    amount: int,
    source: Source,
    label: Label,
    *,
    is_skill: bool = False,
) -> None:
    account = PRIZES if is_skill else _ACCOUNT_OF[source]
    post(agency, now.day, label, (accounts.BANK, amount), (account, -amount))
    before = boss_level(now.tables, agency)
    agency.earned += amount
    agency.prizes += amount if account == PRIZES else 0
    count(agency, f"cash_{source}", amount)
    if (level := boss_level(now.tables, agency)) > before:
        tell(now, agency, "boss", "success", level=level)


def reward(
    now: Moment, agency: Agency, loot: Loot, source: Source, label: Label, *, is_skill: bool = False
) -> None:
    """All but the XP, which goes to a squad."""
    earn(now, agency, loot.cash, source, label, is_skill=is_skill)
    agency.influence += loot.influence
    agency.items += loot.items
    agency.stars += loot.stars
    agency.tokens += loot.tokens


def boss_threshold(tables: Tables, level: int) -> int:
    growth = tables.boss.growth
    return int(
        tables.boss.first * growth.numerator ** (level - 1) // growth.denominator ** (level - 1)
    )


def boss_level(tables: Tables, agency: Agency) -> int:
    level = 0
    while boss_threshold(tables, level + 1) <= agency.earned:
        level += 1
    return level


def count(agency: Agency, what: str, amount: int = 1) -> None:
    """For the day's report and quotas, and for any mission that asks for it."""
    agency.tally[what] = agency.tally.get(what, 0) + amount
    for mission in agency.missions:
        if mission.kind == what:
            mission.progress = min(mission.target, mission.progress + amount)


def tell(now: Moment, agency: Agency, key: str, tone: str = "info", **figures: object) -> None:
    agency.news = [News(now.hour, (key, figures), tone), *agency.news[: NEWS_KEPT - 1]]
