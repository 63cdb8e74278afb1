"""Grading as a round closes, taking it back, and what the grades add up to."""

from collections import defaultdict
from statistics import fmean

from django.db.models import QuerySet

from arena.extensions import ClosedRound
from arena.models import Game, Seat
from pedagogy.grades.mastery import Evidence, Mastery, mastery
from pedagogy.models import Attempt, Grade, SituationSet
from pedagogy.situations.attempts import round_attempts, slate_of
from pedagogy.situations.drawing import scripts_of
from pedagogy.situations.extra_time import drop_overtime, start_overtime
from pedagogy.situations.options import SituationOptions, situation_options
from pedagogy.situations.participation import (
    keep_situations_asked,
    participants,
    settle_participants,
    spare,
)
from pedagogy.situations.situation_sets import choose_situations, due_situations, poses_situations


def grade_closed_round(closed: ClosedRound) -> None:
    game, number = closed.game, closed.number
    if game.in_practice:
        return
    seated = (participants if closed.was_reopened else settle_participants)(game, number)
    if not poses_situations(game):
        return
    situation_sets = {
        situation_set.team_id: situation_set for situation_set in _situation_sets(game.pk, number)
    }
    missing = [team for team in closed.teams if not team.is_bot and team.pk not in situation_sets]
    situation_sets |= {each.team_id: each for each in choose_situations(game, missing, number)}
    attempts = list(round_attempts(game.pk, number))
    scripted = scripts_of(game, number)
    settled = {turn.team_id for turn in closed.turns if turn.is_frozen}
    grades = []
    for each in seated:
        situation_set = situation_sets[each.team_id]
        slate = slate_of(game, each.seat_id, situation_set, attempts, each.situations)
        late = () if each.team_id in settled else start_overtime(game, each.seat, number, slate)
        for key, attempt in slate.items():
            grade = _grade(game, each.seat_id, situation_set, key, attempt)
            grade.in_overtime = key in late
            grades.append(grade)
        expected = scripted if each.situations is None else scripted & set(each.situations)
        if unposed := expected - slate.keys() - set(situation_set.situations):
            spare(each, unposed)
    Grade.objects.bulk_create(grades)


def ungrade_round(game: Game, number: int) -> None:
    """Answers stay. The following round is posed again, on the new close, where it can be."""
    keep_situations_asked(game, number)
    drop_overtime(game, number)
    Grade.objects.filter(team__game=game, round_number__gte=number).delete()
    SituationSet.objects.filter(team__game=game, round_number__gt=number).delete()
    Attempt.objects.filter(team__game=game, round_number__gt=number).update(is_outdated=True)


def team_mastery(game: Game, number: int) -> dict[str, float]:
    """The IPG's Maîtrise in a closed round, by company, for those that met a situation.

    Work in overtime is left out, so that it neither counts as zero nor moves a published rank."""
    totals, in_overtime = defaultdict(list), set()
    grades = Grade.objects.filter(team__game=game, round_number=number).order_by("pk")
    for team_id, key, total, is_late in grades.values_list("team", "key", "total", "in_overtime"):
        if is_late:
            in_overtime.add(team_id)
        elif key not in situation_options(game).skipped_situations:
            totals[team_id].append(total)
    return {
        each.team.key: 100 * fmean(totals.get(each.team_id, [0]))
        for each in _situation_sets(game.pk, number)
        if each.team_id in totals
        or (each.team_id not in in_overtime and due_situations(game, each))
    }


def mastery_of(seats: QuerySet[Seat]) -> Mastery:
    """One person's, over these seats of theirs. Only an answer is evidence, and none to a
    situation that the teacher has set aside."""
    grades = Grade.objects.filter(seat__in=seats, answered_at__isnull=False)
    rows = grades.order_by("answered_at", "pk").values_list(
        "key", "seat__game__teacher_options", "concepts", "total", "hints_opened"
    )
    return mastery(
        Evidence(concepts, total, hints)
        for key, options, concepts, total, hints in rows
        if key not in SituationOptions.model_validate(options).skipped_situations
    )


def _situation_sets(game_id: int, number: int) -> QuerySet[SituationSet]:
    situation_sets = SituationSet.objects.filter(team__game=game_id, round_number=number)
    return situation_sets.select_related("team").defer("facts").order_by("team__number")


def _grade(
    game: Game, seat_id: int, situation_set: SituationSet, key: str, attempt: Attempt | None
) -> Grade:
    situation = game.rules.situations[key]
    grade = Grade(
        seat_id=seat_id,
        team_id=situation_set.team_id,
        round_number=situation_set.round_number,
        key=key,
        scripted=situation.round is not None,
        concepts=situation.concepts,
    )
    if attempt:
        grade.take_from(attempt)
    return grade
