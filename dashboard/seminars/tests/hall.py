"""Seminars and their students, for any app's tests."""

from arena.games.opening import GameDesign, open_seminar
from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.tests import classroom
from dashboard.seminars.splitting import split_list

NAMES = ("Ana Roy", "Bob Sy", "Cléo Tal", "Dan Uzan", "Eva Vidal", "Fay Wolf", "Gil Xu", "Hal Yon")


def new_seminar(teacher=None, markets=2, names=NAMES, **design):
    """The list is split in its order: by default, two to a team and four to a market."""
    design = {"teams": 2, "bots": 1, "level": 3, "seed": "2a", "world": "reference"} | design
    options = {"chosen_situations": classroom.USUAL_SCRIPTS} | design.pop("teacher_options", {})
    design = GameDesign("M1", "nova", class_name="Master", teacher_options=options, **design)
    seminar = open_seminar(design, teacher or classroom.new_teacher(), markets)
    first = seminar.first_market
    import_pupils(first.school_class_id, [Pupil(name) for name in names])
    split_list(first.pk, at_random=False)
    return seminar


def markets(seminar):
    return list(seminar.markets.order_by("market_number"))


def arrive(seminar, *names):
    return [classroom.new_seat(seminar.first_market, name) for name in names]
