"""Pupils who answer, for any app's tests."""

from copy import deepcopy

from arena.scenarios.registry import installed_scenarios
from arena.tests.classroom import new_game
from common.jobs.models import Job
from common.jobs.queue import advance
from pedagogy.exercises.marking import right_reply
from pedagogy.grades.scoring import Answer
from pedagogy.situations.answering import submit_answer
from pedagogy.situations.attempts import attempts_of


def open_attempts(seat):
    seat.refresh_from_db()
    return attempts_of(seat.game, seat, seat.game.open_round)


def right_answer(attempt):
    solution = attempt.posed.solution
    causes = [index for index, cause in enumerate(solution.causes) if cause.is_true]
    best = next(model.key for model in solution.models if model.relevance == "best")
    figure = right_reply(solution.exercise) if solution.exercise else round(solution.figure, 2)
    return Answer(causes, best, figure)


def as_form(answer):
    """What a browser sends for it."""
    figures = answer.figure if isinstance(answer.figure, dict) else {"figure": answer.figure}
    typed = {name: f"{each:.{0 if 'pick' in name else 2}f}" for name, each in figures.items()}
    return {"causes": answer.causes, "model": answer.model, **typed}


def game_asking(exercise, scenario="nova", **design):
    """Every situation of this game asks that exercise, or none."""
    parameters = deepcopy(installed_scenarios()[scenario].parameters())
    for situation in parameters["situations"].values():
        situation["exercise"] = exercise
    return new_game(scenario=scenario, parameters=parameters, **design)


def answer_well(seat, justification=""):
    """Every situation of the open round, without a fault."""
    return [
        submit_answer(seat, each.round_number, each.key, right_answer(each), justification)
        for each in open_attempts(seat)
    ]


def finish_debriefs(game):
    """What the task worker would have done."""
    for job in Job.objects.filter(owner=f"arena.game:{game.pk}", work__endswith="work_out"):
        advance.call(job.pk, "default")
