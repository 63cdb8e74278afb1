"""Stored games of Minuit, for tests."""

from django.db import transaction

from arena.games.locking import lock_game
from arena.scenarios.minuit import live
from arena.scenarios.minuit.rules import poach_duel
from arena.scenarios.minuit.tests.stagehands import TRIO, longest_chain
from arena.scenarios.minuit.today import Today
from arena.tests import classroom
from arena.tests.classroom import text_of, url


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


def attack(game, days_before=0):
    """Léa makes an offer to one of Sam's artists, and plays all her boards."""
    attacker, defender = (classroom.new_seat(game, name) for name in ("Léa", "Sam"))
    classroom.close_rounds(game, days_before)
    rig(game, sadden)

    def launch_and_play(now, town):
        poach = poach_duel.launch(now, town, attacker.team.key, defender.team.key, 8, TRIO)
        for step in range(15):
            chain = longest_chain(poach.attack.board)
            poach_duel.trace(now, town, attacker.team.key, poach.id, step, chain)

    live.play_in_town(attacker, launch_and_play)
    return attacker, defender


class Pupil:
    def __init__(self, game, name="Léa", seat=None):
        self.game, self.seat = game, seat or classroom.new_seat(game, name)
        self.client = classroom.pupil_browser(self.seat)

    def reads(self, place, *arguments, **query):
        response = self.client.get(url(f"minuit:{place}", self.game, *arguments, **query))
        assert response.status_code == 200
        return text_of(response)

    def moves(self, place, move, *arguments, **fields):
        address = url(f"minuit:{place}", self.game, *arguments)
        return text_of(self.client.post(address, {"move": move, **fields}, follow=True))

    @property
    def agency(self):
        return agency_of(self.seat)
