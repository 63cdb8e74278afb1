"""Marking the coach on a file of labelled questions."""

import tomllib
from pathlib import Path

from arena.tests import classroom
from common.languages import speaking
from pedagogy.coach.built_in import Choices, answer
from pedagogy.coach.setting import setting_of
from pedagogy.tests.pupils import finish_debriefs


def seat_in_round_three():
    game = classroom.new_game(teams=1, level=4)
    seat = classroom.new_seat(game, "Léa")
    classroom.close_rounds(game, 2)
    finish_debriefs(game)
    seat.refresh_from_db()
    return seat


def fits(label, outcome):
    held = {"choices"} if isinstance(outcome, Choices) else outcome.passages
    return all(held.intersection(wanted.split("|")) for wanted in label.split())


def marked(name, seat):
    """How many questions the file has, and the outcome of each that was misread."""
    count, misread = 0, {}
    for code, labels in tomllib.loads(Path(__file__).with_name(name).read_text("utf-8")).items():
        with speaking(code):
            setting = setting_of(seat.game, seat.team, seat)
            # Or a figure that chance made equal to the pupil's answer would be kept back.
            setting = setting._replace(problems=[p._replace(answers=[]) for p in setting.problems])
            outcomes = {question: answer(question, setting) for question in labels}
        count += len(labels)
        misread |= {q: each for q, each in outcomes.items() if not fits(labels[q], each)}
    return count, misread
