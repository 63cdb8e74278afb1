"""La Banque: a sponsor's challenge of three nonograms, double or quits."""

from collections.abc import Collection, Iterable
from itertools import groupby
from math import floor
from random import Random

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, books, timers, trials
from arena.scenarios.minuit.rules.state import Agency, Artist, BankSeries, Moment, Status
from arena.scenarios.minuit.rules.tables import DAY, Tables
from common.refusals import RefusedError

Clues = list[list[int]]
FILLED_PER_CENT = 62  # Sparser grids can rarely be solved line by line, and so need guesses.
CHOICE_SECONDS = 300  # Then the pot is kept, which frees the partner of a pupil who has left.


def blocks(line: Iterable[bool]) -> list[int]:
    return [len(list(run)) for is_filled, run in groupby(line) if is_filled]


def clues(size: int, filled: Collection[int]) -> tuple[Clues, Clues]:
    span = range(size)
    return (
        [blocks(y * size + x in filled for x in span) for y in span],
        [blocks(y * size + x in filled for y in span) for x in span],
    )


def drawing(dice: Random, size: int) -> set[int]:
    cells = size * size
    return set(dice.sample(range(cells), cells * FILLED_PER_CENT // 100))


def generate(dice: Random, size: int) -> tuple[Clues, Clues]:
    """The clues of a drawing that is then forgotten."""
    return clues(size, drawing(dice, size))


def bought_seconds(tables: Tables, partner: Artist) -> int:
    ruse = artists.stat(tables, partner, "ruse")
    return min(tables.bank.most_seconds, ruse // tables.bank.ruse_per_second)


def prize(tables: Tables, balance: int, tier: int) -> int:
    return floor(balance * tables.bank.tiers[tier].share)


def visits_left(now: Moment, agency: Agency) -> int:
    return now.tables.bank.a_day - sum(hour > now.hour - DAY for hour in agency.bank_visits)


def enter(now: Moment, agency: Agency, artist_id: int) -> str:
    rules = now.tables.bank
    trials.check_open(now.tables, agency, "bank")
    if (current := agency.series.get(now.player)) and current.status in ("playing", "choosing"):
        raise RefusedError(_("Terminez d’abord votre série en cours."))
    if visits_left(now, agency) <= 0:
        raise RefusedError(
            _("La Banque n’ouvre que %(count)s séries par 24 heures de jeu.")
            % {"count": rules.a_day}
        )
    partner = artists.free_artist(agency, artist_id, rules.endurance)
    partner.endurance -= rules.endurance
    agency.bank_visits = [*agency.bank_visits, now.hour][-rules.a_day :]
    balance, bought = max(0, books.cash(agency)), bought_seconds(now.tables, partner)
    agency.series[now.player] = series = BankSeries(0, [partner.id], balance, bought)
    _deal(now, agency, series)
    return ""


def _deal(now: Moment, agency: Agency, series: BankSeries) -> None:
    grid = now.tables.bank.tiers[series.tier]
    series.serial, series.status = agency.next_serial(), "playing"
    series.rows, series.columns = generate(now.dice("bank", agency.key, series.serial), grid.size)
    series.deadline = timers.deadline(now, grid.seconds + series.bought_seconds)


def _own(now: Moment, agency: Agency, serial: int) -> BankSeries:
    series = agency.series.get(now.player)
    if not series or series.serial != serial:
        raise RefusedError(_("Cette grille a déjà été jouée."))
    return series


def solve(now: Moment, agency: Agency, serial: int, filled: Collection[int]) -> str:
    tiers, series = now.tables.bank.tiers, _own(now, agency, serial)
    timers.check_running(now, series)
    if clues(tiers[series.tier].size, set(filled)) != (series.rows, series.columns):
        raise RefusedError(_("Cette grille ne reproduit pas tous les indices."))
    series.pot += prize(now.tables, series.balance, series.tier)
    series.status, series.deadline = "choosing", now.seconds + CHOICE_SECONDS
    if series.tier + 1 == len(tiers):
        pay_out(now, agency, series)
    return ""


def choose(now: Moment, agency: Agency, serial: int, goes_on: bool) -> str:
    series = _own(now, agency, serial)
    if series.status != "choosing":
        raise RefusedError(_("Ce choix n’est pas, ou plus, à faire."))
    if goes_on:
        series.tier += 1
        _deal(now, agency, series)
    else:
        pay_out(now, agency, series)
    return ""


def pay_out(now: Moment, agency: Agency, series: BankSeries) -> None:
    series.status = "won"
    books.earn(now, agency, series.pot, "bank", "bank_challenge")


def give_up(now: Moment, agency: Agency, serial: int) -> str:
    series = _own(now, agency, serial)
    timers.check_running(now, series)
    lose(now, agency, series, "lost")
    return ""


def heated_district(tables: Tables, agency: Agency) -> int:
    casinos = [plot for plot, venue in agency.venues.items() if venue.kind == tables.city.casino]
    return tables.city.plots[casinos[0]] if casinos else agency.heat.index(max(agency.heat))


def lose(now: Moment, agency: Agency, series: BankSeries, status: Status) -> None:
    series.status, series.pot = status, 0
    district, heat = heated_district(now.tables, agency), now.tables.bank.heat
    agency.heat[district] = min(100, agency.heat[district] + heat)
    books.tell(now, agency, "series_lost", "warning", district=f"district.{district}", heat=heat)
