"""Marking a paper once, in the background, and the exam's part of each student's mark."""

from arena.games.rounds.positions import read_round
from arena.models import Game, Seat
from common.jobs.models import Job
from common.jobs.queue import require_job, still_wanted
from dashboard.exams.judging import TOP_MARK, Move, judge
from dashboard.exams.models import Sitting
from dashboard.exams.questions import credits_of
from dashboard.exams.register import candidates
from dashboard.exams.setting import exam_of
from dashboard.exams.worlds import ROUNDS


def request_marking(game: Game) -> Job:
    return require_job(mark_sitting, game, arguments=game.pk)


def mark_sitting(job: Job) -> None:
    unmarked = Sitting.objects.filter(game=job.arguments, judgement=None).exclude(ended_at=None)
    if not (sitting := unmarked.select_related("game").first()):
        return
    game, rules = sitting.game, sitting.game.economy_rules
    assert rules
    company = game.teams.human().get().key
    judgement = judge(rules, game.seed, _moves(game, company), company)
    with still_wanted(job) as is_wanted:
        if is_wanted:  # Or the student has been given more time.
            unmarked.update(
                judgement={"version": 1, **judgement._asdict()},
                decisions_mark=round(judgement.mark, 2),
                questions_mark=round(TOP_MARK * sum(credits_of(sitting).values()) / ROUNDS, 2),
            )


def _moves(game: Game, company: str) -> list[Move]:
    """The rounds that were played, then the draft that the student was writing, if any."""
    closed = [read_round(game, number) for number in range(1, game.open_round)]
    moves: list[Move] = [(each.position, each.decisions) for each in closed]
    last = read_round(game, game.open_round)
    if not game.is_finished and (draft := last.turns[company].draft) is not None:
        bots = {key: turn.team.temperament for key, turn in last.turns.items() if key != company}
        by_bots = game.rules.bot_decisions(last.position, bots)
        moves.append((last.position, {company: draft, **by_bots}))
    return moves


def exam_scores(game: Game) -> dict[int, float]:
    """Out of 20, by seat."""
    found = candidates(exam_of(game), Seat.objects.filter(game=game))
    return {each.seat.pk: each.score for each in found if each.score is not None}
