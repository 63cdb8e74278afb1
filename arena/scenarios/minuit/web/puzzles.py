"""The two puzzles against the clock: the Coaching Zip and the Bank."""

from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.scenarios.minuit.rules import artists, bank, books, trials, zip
from arena.scenarios.minuit.rules.state import Agency, BankSeries, Moment, Zip
from arena.scenarios.minuit.web.cards import pick, pick_for
from arena.scenarios.minuit.web.screens import Context, Screen, own, screen
from arena.scenarios.minuit.web.sent import Sent, cell_name
from common.refusals import RefusedError

NO_GRID = gettext_lazy("Vous n’avez pas de grille en cours.")


def _solve_zip(now: Moment, agency: Agency, sent: Sent) -> str:
    if not (puzzle := agency.zips.get(now.player)):
        raise RefusedError(NO_GRID)
    path = sent.cells(now.tables.zip.tiers[puzzle.tier].size)
    return zip.solve(now, agency, sent.number("serial"), path)


def _solve_bank(now: Moment, agency: Agency, sent: Sent) -> str:
    if not (series := agency.series.get(now.player)):
        raise RefusedError(NO_GRID)
    filled = sent.cells(now.tables.bank.tiers[series.tier].size)
    return bank.solve(now, agency, sent.number("serial"), filled)


def _seconds_left(shown: Screen, puzzle: Zip | BankSeries) -> int:
    return max(0, ceil(puzzle.deadline - shown.now.seconds))


@screen(
    "zip",
    start=own(lambda now, a, sent: zip.start(now, a, sent.number("artist"), sent.number("tier"))),
    solve=own(_solve_zip, in_bout=True),
    give_up=own(lambda now, a, sent: zip.give_up(now, a, sent.number("serial")), in_bout=True),
)
def coaching(shown: Screen) -> tuple[str, Context]:
    tables, agency = shown.tables, shown.agency
    puzzle = agency.zips.get(shown.now.player)
    if puzzle and puzzle.status == "playing":
        size = tables.zip.tiers[puzzle.tier].size
        numbers = {cell: number for number, cell in enumerate(puzzle.numbers, 1)}
        return "zip_grid", {
            "puzzle": puzzle,
            "size": size,
            "cells": [(cell_name(cell, size), numbers.get(cell, "")) for cell in range(size**2)],
            "seconds": _seconds_left(shown, puzzle),
        }
    picker = pick(
        shown,
        "coaching",
        lambda artist: artists.level_cap(tables, agency, artist) - artist.level,
        _("niv. à gagner"),
        tables.zip.endurance,
        size=1,
        unfit=lambda artist: _("au plafond") if artists.is_capped(tables, agency, artist) else "",
    )
    return "zip", {
        "last": puzzle,
        "pupil": artists.still_here(agency, puzzle.squad) if puzzle else [],
        "picker": picker,
        "left": tables.zip.a_day - agency.tally.get("zips_started", 0),
        "tiers": [
            (grid, sum(zip.xp_for(tables, agency, artist, index) for artist in picker.squad))
            for index, grid in enumerate(tables.zip.tiers)
        ],
    }


@screen(
    "bank",
    enter=own(lambda now, a, sent: bank.enter(now, a, sent.number("artist"))),
    solve=own(_solve_bank, in_bout=True),
    go_on=own(lambda now, a, sent: bank.choose(now, a, sent.number("serial"), True), in_bout=True),
    stop=own(lambda now, a, sent: bank.choose(now, a, sent.number("serial"), False), in_bout=True),
    give_up=own(lambda now, a, sent: bank.give_up(now, a, sent.number("serial")), in_bout=True),
)
def challenge(shown: Screen) -> tuple[str, Context]:
    tables, agency = shown.tables, shown.agency
    series, tiers = agency.series.get(shown.now.player), tables.bank.tiers
    if series and series.status == "playing":
        size = tiers[series.tier].size
        return "bank_grid", {
            "puzzle": series,
            "size": size,
            "rows": [
                (clue, [cell_name(row * size + column, size) for column in range(size)])
                for row, clue in enumerate(series.rows)
            ],
            "seconds": _seconds_left(shown, series),
            "prize": bank.prize(tables, series.balance, series.tier),
        }
    if series and series.status == "choosing":
        return "bank_choice", {
            "series": series,
            "next": tiers[series.tier + 1],
            "next_pot": series.pot + bank.prize(tables, series.balance, series.tier + 1),
        }
    picker = pick_for(shown, "banque", "ruse", tables.bank.endurance, 1)
    balance = max(0, books.cash(agency))
    return "bank", {
        "closed": trials.closed_because(tables, agency, "bank"),
        "last": series,
        "picker": picker,
        "left": bank.visits_left(shown.now, agency),
        "bought": sum(bank.bought_seconds(tables, artist) for artist in picker.squad),
        "tiers": [(grid, bank.prize(tables, balance, index)) for index, grid in enumerate(tiers)],
    }
