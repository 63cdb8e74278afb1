"""Stored games of Minuit, for tests."""

from django.db import transaction

from arena.games.locking import lock_game
from arena.scenarios.minuit import live
from arena.scenarios.minuit.today import Today
from arena.tests import classroom


def new_game(teacher=None, **design):
    design = {"scenario": "minuit", "period": "month", "level": 2, "rounds": 4} | design
    return classroom.new_game(teacher, **design)


def agency_of(seat):
    seat.game.refresh_from_db()
    return live.look(seat.game, seat.team)[1]


@transaction.atomic
def rig(game, change):
    """`change` gets the whole town, and may do anything to it."""
    live.change_town(Today.of(lock_game(game.pk)), lambda now, town: change(town) or "")


def sadden(town):
    for agency in town.agencies.values():
        for artist in agency.artists:
            artist.happiness = 0
