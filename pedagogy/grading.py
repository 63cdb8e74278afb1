"""Grading as a round closes, taking it back, and what the grades add up to."""

from collections import defaultdict
from statistics import fmean

from django.db.models import QuerySet

from arena.extensions import ClosedRound
from arena.models import Game, Seat
from pedagogy.attempts import slate_of
from pedagogy.briefings import brief_teams, due_situations, poses_situations
from pedagogy.mastery import Evidence, Mastery, mastery
from pedagogy.models import Attempt, Briefing, Grade


def grade_closed_round(closed: ClosedRound) -> None:
    game, number = closed.game, closed.number
    if not poses_situations(game):
        return
    stored = Briefing.objects.filter(team__game=game, round_number=number).defer("facts")
    briefings = {briefing.team_id: briefing for briefing in stored}
    missing = [team for team in closed.teams if not team.is_bot and team.pk not in briefings]
    briefings |= {each.team_id: each for each in brief_teams(game, missing, number)}
    attempts = list(Attempt.objects.filter(team__game=game, round_number=number))
    Grade.objects.bulk_create(
        _grade(game, seat, briefing, key, attempt)
        for seat in game.seats.filter(status=Seat.Status.ACTIVE)
        if (briefing := briefings.get(seat.team_id or 0))
        for key, attempt in slate_of(game, seat, briefing, attempts).items()
    )


def ungrade_round(game: Game, number: int) -> None:
    """Answers stay. The following round is posed again, on the new close, where it can be."""
    Grade.objects.filter(team__game=game, round_number__gte=number).delete()
    Briefing.objects.filter(team__game=game, round_number__gt=number).delete()
    Attempt.objects.filter(team__game=game, round_number__gt=number).update(is_outdated=True)


def team_mastery(game: Game, number: int) -> dict[str, float]:
    """The IPG's Maîtrise in a closed round, by company, for those that met a situation."""
    totals = defaultdict(list)
    grades = Grade.objects.filter(team__game=game, round_number=number).order_by("pk")
    for team_id, total in grades.values_list("team_id", "total"):
        totals[team_id].append(total)
    briefings = Briefing.objects.filter(team__game=game, round_number=number)
    return {
        each.team.key: 100 * fmean(totals.get(each.team_id, [0]))
        for each in briefings.select_related("team").defer("facts").order_by("team__number")
        if each.team_id in totals or due_situations(game, each)
    }


def mastery_of(seats: QuerySet[Seat]) -> Mastery:
    """One person's, over these seats of theirs. Only an answer is evidence."""
    grades = Grade.objects.filter(seat__in=seats, answered_at__isnull=False)
    rows = grades.order_by("answered_at", "pk").values_list("concepts", "total", "hints_opened")
    return mastery(Evidence(*row) for row in rows)


def _grade(game: Game, seat: Seat, briefing: Briefing, key: str, attempt: Attempt | None) -> Grade:
    situation = game.rules.situations[key]
    grade = Grade(
        seat=seat,
        team_id=briefing.team_id,
        round_number=briefing.round_number,
        key=key,
        scripted=situation.round is not None,
        concepts=situation.concepts,
        attempt=attempt,
    )
    if attempt:
        grade.answered_at, grade.hints_opened = attempt.answered_at, attempt.hints_opened
    if attempt and attempt.answered_at:
        earned = attempt.score
        grade.diagnosis, grade.model, grade.figure = earned.diagnosis, earned.model, earned.figure
        grade.total = earned.total
    return grade
