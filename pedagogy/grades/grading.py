"""Grading as a round closes, taking it back, and what the grades add up to."""

from collections import defaultdict
from statistics import fmean

from django.db.models import QuerySet

from arena.extensions import ClosedRound
from arena.models import Game, Seat
from arena.models.batches import insert_rows
from arena.models.compiled import compiled
from pedagogy.attempts import round_attempts, slate_of
from pedagogy.briefings import brief_teams, due_situations, poses_situations
from pedagogy.mastery import Evidence, Mastery, mastery
from pedagogy.models import Attempt, Briefing, Grade
from pedagogy.participation import keep_situations_asked, participants, settle_participants, spare


def grade_closed_round(closed: ClosedRound) -> None:
    game, number = closed.game, closed.number
    if game.in_practice:
        return
    seated = (participants if closed.was_reopened else settle_participants)(game, number)
    if not poses_situations(game):
        return
    briefings = {briefing.team_id: briefing for briefing in _briefings(game.pk, number)}
    missing = [team for team in closed.teams if not team.is_bot and team.pk not in briefings]
    briefings |= {each.team_id: each for each in brief_teams(game, missing, number)}
    attempts = round_attempts(game.pk, number)
    scripted = {key for key, each in game.rules.situations.items() if each.round == number}
    grades = []
    for each in seated:
        briefing = briefings[each.team_id]
        slate = slate_of(game, each.seat_id, briefing, attempts, each.situations)
        grades += [_grade(game, each.seat_id, briefing, *posed) for posed in slate.items()]
        expected = scripted if each.situations is None else scripted & set(each.situations)
        if unposed := expected - slate.keys() - set(briefing.situations):
            spare(each, unposed)
    insert_rows(grades)


def ungrade_round(game: Game, number: int) -> None:
    """Answers stay. The following round is posed again, on the new close, where it can be."""
    keep_situations_asked(game, number)
    Grade.objects.filter(team__game=game, round_number__gte=number).delete()
    Briefing.objects.filter(team__game=game, round_number__gt=number).delete()
    Attempt.objects.filter(team__game=game, round_number__gt=number).update(is_outdated=True)


def team_mastery(game: Game, number: int) -> dict[str, float]:
    """The IPG's Maîtrise in a closed round, by company, for those that met a situation."""
    totals = defaultdict(list)
    for team_id, key, total in _totals(game.pk, number):
        if key not in game.skipped_situations:
            totals[team_id].append(total)
    return {
        each.team.key: 100 * fmean(totals.get(each.team_id, [0]))
        for each in _briefings(game.pk, number)
        if each.team_id in totals or due_situations(game, each)
    }


def mastery_of(seats: QuerySet[Seat]) -> Mastery:
    """One person's, over these seats of theirs. Only an answer is evidence, and none to a
    situation that the teacher has set aside."""
    grades = Grade.objects.filter(seat__in=seats, answered_at__isnull=False)
    rows = grades.order_by("answered_at", "pk").values_list(
        "key", "seat__game__skipped_situations", "concepts", "total", "hints_opened"
    )
    return mastery(
        Evidence(concepts, total, hints)
        for key, skipped, concepts, total, hints in rows
        if key not in skipped
    )


@compiled
def _briefings(game_id: int, number: int) -> QuerySet[Briefing]:
    briefings = Briefing.objects.filter(team__game=game_id, round_number=number)
    return briefings.select_related("team").defer("facts").order_by("team__number")


@compiled
def _totals(game_id: int, number: int) -> QuerySet[Grade, tuple[int, str, float]]:
    grades = Grade.objects.filter(team__game=game_id, round_number=number)
    return grades.order_by("pk").values_list("team_id", "key", "total")


def _grade(
    game: Game, seat_id: int, briefing: Briefing, key: str, attempt: Attempt | None
) -> Grade:
    situation = game.rules.situations[key]
    grade = Grade(
        seat_id=seat_id,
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
