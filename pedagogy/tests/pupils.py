"""Pupils who answer, for any app's tests."""

from common.jobs.models import Job
from common.jobs.queue import advance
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
    return Answer(causes, best, round(solution.figure, 2))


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
