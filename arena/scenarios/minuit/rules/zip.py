"""Le Coaching Zip: one stroke through every cell, and through the numbers in order."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor
from random import Random

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules import artists, books, timers
from arena.scenarios.minuit.rules.exact import Exact, per_cent, rounded
from arena.scenarios.minuit.rules.state import Agency, Artist, Moment, Zip
from arena.scenarios.minuit.rules.tables import Tables
from common.refusals import RefusedError

SHUFFLES_A_CELL = 20


def sides(size: int, cell: int) -> list[int]:
    row, column = divmod(cell, size)
    around = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return [y * size + x for y, x in around if 0 <= y < size and 0 <= x < size]


def full_path(dice: Random, size: int) -> list[int]:
    """A snake, shuffled by “backbites”: each joins an end to a neighbour and keeps a full path."""
    path = [y * size + (size - 1 - x if y % 2 else x) for y in range(size) for x in range(size)]
    for _step in range(SHUFFLES_A_CELL * len(path)):
        if dice.getrandbits(1):
            path.reverse()
        bitten = path.index(dice.choice(sides(size, path[0])))
        path[:bitten] = reversed(path[:bitten])
    return path


def generate(dice: Random, size: int, numbers: int) -> list[int]:
    """The numbered cells, spread along a path that is then forgotten."""
    path = full_path(dice, size)
    return [path[index * (len(path) - 1) // (numbers - 1)] for index in range(numbers)]


def check(size: int, numbers: Sequence[int], path: Sequence[int]) -> None:
    if sorted(path) != list(range(size * size)):
        raise RefusedError(_("Le trait doit passer une fois, et une seule, par chaque case."))
    if any(second not in sides(size, first) for first, second in pairwise(path)):
        raise RefusedError(_("Le trait avance d’une case à sa voisine, sans diagonale."))
    if [cell for cell in path if cell in numbers] != list(numbers):
        raise RefusedError(_("Le trait doit passer par les numéros dans l’ordre."))


def xp_reward(required: int, share: Fraction, own_bonus: Exact, strategist_bonus: Exact) -> int:
    return rounded(floor(required * share) * (1 + own_bonus) * (1 + strategist_bonus))


def xp_for(tables: Tables, agency: Agency, artist: Artist, tier: int) -> int:
    if artists.is_capped(tables, agency, artist):
        return 0
    return xp_reward(
        artists.xp_required(tables, artist.level),
        tables.zip.tiers[tier].share,
        per_cent(sum(artists.effects(tables, [artist], "own_xp"))),
        per_cent(max(artists.effects(tables, agency.artists, "troupe_xp"), default=0)),
    )


def start(now: Moment, agency: Agency, artist_id: int, tier: int) -> str:
    rules = now.tables.zip
    if tier not in range(len(rules.tiers)):
        raise RefusedError(_("Choisissez un palier."))
    if (current := agency.zips.get(now.player)) and current.status == "playing":
        raise RefusedError(_("Terminez d’abord votre grille en cours."))
    if agency.tally.get("zips_started", 0) >= rules.a_day:
        raise RefusedError(
            _("Votre agence a suivi ses %(count)s Coachings du jour.") % {"count": rules.a_day}
        )
    artist = artists.free_artist(agency, artist_id, rules.endurance)
    if artists.is_capped(now.tables, agency, artist):
        raise RefusedError(
            _("%(artist)s a atteint son plafond de niveau et ne gagne plus d’XP.")
            % {"artist": artist.name}
        )
    artist.endurance -= rules.endurance
    books.count(agency, "zips_started")
    grid, serial = rules.tiers[tier], agency.next_serial()
    numbers = generate(now.dice("zip", agency.key, serial), grid.size, grid.numbers)
    limit = timers.deadline(now, grid.seconds)
    agency.zips[now.player] = Zip(serial, tier, [artist.id], numbers, limit)
    return ""


def _under_way(now: Moment, agency: Agency, serial: int) -> Zip:
    puzzle = agency.zips.get(now.player)
    if not puzzle or puzzle.serial != serial:
        raise RefusedError(_("Cette grille a déjà été jouée."))
    timers.check_running(now, puzzle)
    return puzzle


def solve(now: Moment, agency: Agency, serial: int, path: Sequence[int]) -> str:
    tables, puzzle = now.tables, _under_way(now, agency, serial)
    check(tables.zip.tiers[puzzle.tier].size, puzzle.numbers, path)
    puzzle.status = "won"
    books.count(agency, "zips")
    for artist in artists.still_here(agency, puzzle.squad):
        puzzle.xp = xp_for(tables, agency, artist, puzzle.tier)
        artists.give_xp(tables, agency, artist, puzzle.xp)
    return ""


def give_up(now: Moment, agency: Agency, serial: int) -> str:
    _under_way(now, agency, serial).status = "lost"
    return ""
