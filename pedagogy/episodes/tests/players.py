"""Managers and their browsers."""

from functools import cache

from django.test import Client

from pedagogy.episodes import library
from pedagogy.episodes.managers import enrol_manager
from pedagogy.episodes.plays import play_episode
from pedagogy.episodes.record import play_round
from pedagogy.episodes.simulator import Simulator

KEY = "faire-ou-faire-faire"  # The quickest to replay.
WISE = [1, 0, 2, 3, 1, 1]  # Its advice, by position.
RASH = [0, 1, 0, 2, 0, 2]


@cache
def simulator(key):
    return Simulator(library.episodes()[key])


def after(key, choices, struck=()):
    """The moment and the last period after `choices`, one a round; None takes the advice.

    Hazards named in `struck` strike if they can; the others only when they are certain.
    """
    played, period = simulator(key), None
    moment = played.opening
    for index, choice in enumerate(choices):
        decisions = played.episode.decisions[index : index + 1]
        taken = [choice or each.advised(played.names(moment)) for each in decisions]
        moment, period = play_round(played, moment, taken, only(struck))
    return moment, period


def only(struck):
    return lambda number, hazard: 0 if hazard in struck else 0.999


def finisher(cohort, positions=WISE, key=KEY, readings=()):
    manager = enrol_manager(cohort).manager
    play_episode(manager, key, positions, readings, seed=1)
    return manager


def browser_of(code):
    client = Client()
    client.post("/join", {"code": code})
    return client
