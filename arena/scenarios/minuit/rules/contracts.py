"""Squad contracts: the day's board, the Gala and the insurer's."""

from collections.abc import Sequence
from fractions import Fraction

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, books, trials, work
from arena.scenarios.minuit.rules.exact import Exact, per_cent, rounded
from arena.scenarios.minuit.rules.state import Agency, Contract, Moment
from arena.scenarios.minuit.rules.tables import COLOURS, DAY, Colour, ContractOutcome, Loot, Tables
from common.refusals import RefusedError

LOOT_HOURS = 2
RANKS_OFFERED = (0, 0, 0, 1, 1)  # How far below the agency's own rank.


def required_power(tables: Tables, listed: Exact, colour: Colour) -> int:
    return max(1, rounded(listed * tables.contracts.domain_factors[colour]))


def rank_of(tables: Tables, agency: Agency) -> int:
    return sum(agency.earned >= rank.earned for rank in tables.contracts.ranks)


def outcomes(tables: Tables, contract: Contract) -> list[ContractOutcome]:
    """Best first. The insurer knows no critical, however strong the squad."""
    possible = tables.contracts.outcomes
    return [each for each in possible if contract.kind != "insurer" or each.key != "critical"]


def outcome(tables: Tables, contract: Contract, power: int) -> ContractOutcome:
    possible = outcomes(tables, contract)
    return next(each for each in possible if power >= each.threshold * contract.required)


def _loot(tables: Tables, agency: Agency, rank: int, hours: int, luck: int = 0) -> Loot:
    rules, length = tables.contracts, Fraction(hours, LOOT_HOURS)
    loot = rules.ranks[rank - 1].loot.times(length)
    if agency.hourly:  # Or an agency that neglected its venues could live on contracts.
        going_rate = work.hourly_income(agency) * hours * rules.income_share // 100
        loot = loot.but(
            cash=min(loot.cash, max(going_rate, rules.ranks[0].loot.times(length).cash))
        )
    network = 1 + per_cent(artists.branch_gain(tables, agency, "network"))
    return loot.but(cash=rounded(loot.cash * (1 + per_cent(luck)) * network))


def renew_board(now: Moment, agency: Agency) -> None:
    """Agencies of one rank get the same jobs."""
    tables, rules = now.tables, now.tables.contracts
    agency.contracts = [c for c in agency.contracts if c.squad or c.open_until > now.hour]
    dice, own_rank = now.dice("contracts", now.day), rank_of(tables, agency)
    jobs = [
        (colour, f"job.{colour}.{n}")
        for colour, titles in rules.titles.items()
        for n in range(len(titles))
    ]
    for colour, title in dice.sample(jobs, rules.on_board):
        rank, hours = max(1, own_rank - dice.choice(RANKS_OFFERED)), dice.choice(rules.hours)
        required = required_power(tables, rules.ranks[rank - 1].power, colour)
        luck = dice.randint(-rules.cash_spread, rules.cash_spread)
        loot = _loot(tables, agency, rank, hours, luck)
        agency.contracts.append(
            Contract(
                agency.next_serial(), "ordinary", title, colour, rank, required, hours, loot,
                open_until=now.day * DAY,
            )
        )  # fmt: skip
    if now.day % rules.gala.every == 0 and not trials.closed_because(tables, agency, "gala"):
        agency.contracts.append(_gala(now, agency))
    is_lucky = now.dice("insurer", now.day).randrange(rules.insurer.odds) == 0
    has_one = any(each.kind == "insurer" for each in agency.contracts)
    if is_lucky and own_rank >= rules.insurer.rank and not has_one:
        agency.contracts.append(insurers_contract(now, agency))
        books.tell(now, agency, "insurer_calls")


def _gala(now: Moment, agency: Agency) -> Contract:
    tables, gala = now.tables, now.tables.contracts.gala
    colour = now.dice("gala", now.day).choice(list(COLOURS))
    best = artists.strongest(tables, agency.artists, colour)
    cash = gala.income_hours * work.hourly_income(agency)
    return Contract(
        id=agency.next_serial(),
        kind="gala",
        title="gala",
        colour=colour,
        rank=rank_of(tables, agency),
        required=max(1, sum(artists.stat(tables, artist, colour) for artist in best)),
        hours=gala.hours,
        loot=Loot(cash=cash, influence=gala.influence, stars=gala.stars),
        open_until=now.day * DAY,
    )


def insurers_contract(now: Moment, agency: Agency) -> Contract:
    tables, insurer = now.tables, now.tables.contracts.insurer
    colour = now.dice("insurer's domain", now.day).choice(list(COLOURS))
    listed = tables.contracts.ranks[insurer.rank - 1].power * insurer.harder
    return Contract(
        id=agency.next_serial(),
        kind="insurer",
        title="insurer",
        colour=colour,
        rank=insurer.rank,
        required=required_power(tables, listed, colour),
        hours=insurer.hours,
        loot=_loot(tables, agency, insurer.rank, insurer.hours),
        open_until=now.hour + insurer.open_hours,
    )


def on_offer(agency: Agency, contract_id: int) -> Contract:
    for contract in agency.contracts:
        if contract.id == contract_id and not contract.squad:
            return contract
    raise RefusedError(_("Ce contrat n’est plus au tableau : il a été pris, ou il a expiré."))


def outlasts_game(now: Moment, contract: Contract) -> bool:
    return 0 < now.last_day * DAY < now.hour + contract.hours


def send(now: Moment, agency: Agency, contract_id: int, ids: Sequence[int]) -> str:
    contract = on_offer(agency, contract_id)
    if outlasts_game(now, contract):
        raise RefusedError(
            _(
                "Ce contrat dure %(hours)s\u00a0h\u00a0: la partie sera finie avant le retour de "
                "l’escouade. Personne n’est parti."
            )
            % {"hours": contract.hours}
        )
    squad = artists.free_squad(agency, ids)
    contract.squad, contract.ends_at = list(ids), now.hour + contract.hours
    contract.power = artists.power(now.tables, squad, contract.colour)
    for artist in squad:
        artist.away, artist.back_at = "contract", contract.ends_at
    title = now.tables.words_for(contract.title)
    return _("%(title)s : l’escouade revient dans %(hours)s heures.") % {
        "title": title,
        "hours": contract.hours,
    }


def bring_back(now: Moment, agency: Agency) -> None:
    for artist in agency.artists:
        if artist.away and artist.back_at <= now.hour:
            artist.away = ""
    for contract in [each for each in agency.contracts if each.squad and each.ends_at <= now.hour]:
        agency.contracts.remove(contract)
        _settle(now, agency, contract)


def pay_hours_worked(now: Moment, agency: Agency, contract: Contract) -> int:
    """At midnight, so that a day never bears a squad's absence without its pay."""
    full = contract.loot.times(outcome(now.tables, contract, contract.power).rewards).cash
    worked = contract.hours - (contract.ends_at - now.hour)
    due = full * worked // contract.hours - contract.paid
    books.earn(now, agency, due, "contracts", ("hours_worked", contract.title))
    contract.paid += due
    return due


def _settle(now: Moment, agency: Agency, contract: Contract) -> None:
    result = outcome(now.tables, contract, contract.power)
    loot, is_success = contract.loot.times(result.rewards), result.threshold >= 1
    books.reward(now, agency, loot.but(cash=loot.cash - contract.paid), "contracts", contract.title)
    books.count(agency, "contracts" if is_success else "contracts_missed")
    books.count(agency, "contract_hours", contract.hours * len(contract.squad))
    for artist in artists.still_here(agency, contract.squad):
        artists.give_xp(now.tables, agency, artist, loot.xp)
        artists.cheer(artist, result.happiness)
    is_claim = contract.kind == "insurer" and is_success
    agency.claims += is_claim
    books.tell(
        now,
        agency,
        "contract_settled",
        "success" if is_success else "warning",
        contract=contract.title,
        outcome=f"outcome.{result.key}",
        loot=loot.model_dump(),
        paid=contract.paid,
        is_claim=is_claim,
    )
