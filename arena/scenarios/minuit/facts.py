"""An agency as named numbers: amounts in cents, rates as fractions."""

from statistics import fmean

from django.utils.translation import gettext_lazy as _

from arena.engine.accounting import statements
from arena.scenarios.formulas import Facts
from arena.scenarios.grammar import grammar_of
from arena.scenarios.minuit.rules import books, city, days, poaching, troupe, work
from arena.scenarios.minuit.rules.books import CENTS
from arena.scenarios.minuit.rules.state import Agency, Artist
from arena.scenarios.minuit.rules.tables import SQUAD, Tables
from common.languages import speaking

SOURCES = {
    "takings": _("Recettes des salles"),
    "contracts": _("Contrats"),
    "missions": _("Missions"),
    "trials": _("Épreuves"),
    "duels": _("Passe de Minuit"),
    "bank": _("Banque"),
}
_FIGURES = (
    "revenue",
    "variable_costs",
    "contribution",
    "fixed_costs",
    "operating_result",
    "net_income",
    "total_assets",
    "equity",
    "frng",
    "bfr",
    "net_cash",
)
_COUNTS = (
    "clients",
    "contracts",
    "contracts_missed",
    "stage_hours",
    "busy_hours",
    "troupe_hours",
    "artists_lost",
)


def facts_of_the_day(tables: Tables, agency: Agency, all_clients: int) -> dict[str, float]:
    accounts, tally = statements.Accounts(agency.movements, agency.balances), agency.tally
    facts: dict[str, float] = {key: statements.FIGURES[key].amount(accounts) for key in _FIGURES}
    facts |= {key: tally.get(key, 0) for key in _COUNTS}
    facts |= {f"cash_{source}": tally.get(f"cash_{source}", 0) * CENTS for source in SOURCES}
    return facts | {
        "market_share": facts["clients"] / max(1, all_clients),
        "activity": facts["busy_hours"] / max(1, facts["troupe_hours"]),
        "morale": fmean(artist.happiness for artist in agency.artists) / 100,
        "heat": max(agency.heat) / 100,
        "boss": books.boss_level(tables, agency),
    }


def facts_at_dawn(tables: Tables, agency: Agency) -> Facts:
    """For situations. An artist's `rate` is an hour on the stage that suits them best."""

    def rate(artist: Artist) -> int:
        rates = (work.base_takings(tables, agency, artist, plot) for plot in agency.venues)
        return max(rates, default=0) * CENTS

    ranked = sorted(agency.artists, key=rate, reverse=True)
    star, last = ranked[0], ranked[-1]
    saddest = min(agency.artists, key=lambda artist: artist.happiness)
    boss, rules = books.boss_level(tables, agency), tables.work
    venue, kind = [(key, kind) for key, kind in tables.city.venues.items() if kind.boss <= boss][-1]
    pay = rules.pays[agency.pay]
    return {
        "cash": books.cash(agency) * CENTS,
        "artists": len(ranked),
        "posted": sum(each.plot is not None and each.role == "stage" for each in ranked),
        "stage_posts": sum(city.posts(tables, venue, "stage") for venue in agency.venues.values()),
        "star": star.name,
        "star_rate": rate(star),
        "star_fee": poaching.fee(tables, star, agency.city) * CENTS,
        "star_bonus": troupe.bonus_cost(tables, agency, star) * CENTS,
        "last": last.name,
        "last_rate": rate(last),
        "trio_rate": sum(map(rate, ranked[:SQUAD])),
        "mean_rate": fmean(map(rate, ranked)),
        "saddest": saddest.name,
        "lowest_happiness": saddest.happiness,
        "unhappy": sum(each.happiness < tables.poaching.discontent for each in ranked),
        "discontent": tables.poaching.discontent,
        "bonus_happiness": tables.troupe.bonus_happiness,
        "gloomiest": rules.gloomiest / 100,
        "pay_share": pay.share / 100,
        "stage_wear": -pay.on_stage,
        "stage_share": rules.rest / (rules.rest + rules.wear),
        "salaries": days.salaries(tables, agency) * CENTS,
        "upkeep": city.upkeep(tables, agency) * CENTS,
        "upkeep_rate": tables.city.upkeep / 100,
        "overdraft_rate": rules.overdraft_interest / 100,
        "new_venue_key": venue,
        "new_venue_price": kind.price * CENTS,
        "new_venue_rate": fmean(work.appeal(tables, a, kind.colour) for a in ranked)
        * kind.rate
        * CENTS,
        "operation_hours": tables.poaching.operation_hours,
        "bank_second": float(tables.bank.tiers[1].share),
        "bank_third": float(tables.bank.tiers[2].share),
    }


def facts_in_words(tables: Tables, facts: Facts, language: str) -> Facts:
    with speaking(language):
        words = {"units": str(_("heures")), "one_unit": str(_("heure"))}
    for artist in {"star", "last"} & facts.keys():
        words[f"of_{artist}"] = grammar_of(language).of(str(facts[artist]))
    if venue := facts.get("new_venue_key"):
        words["new_venue"] = tables.city.venues[str(venue)].name
    return {**facts, **words}
