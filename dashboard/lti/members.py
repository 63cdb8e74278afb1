"""A course's students as lines of a class list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count

from django.db import transaction
from django.utils import timezone

from arena.games.seats.claims import match_seats
from arena.games.seats.class_lists import MAX_PUPILS, lock_class, lock_games_of
from arena.games.teaching import set_class
from arena.models import ClassEntry, Game, SchoolClass, Seat
from common.jobs.models import Job
from common.jobs.queue import WAITING, require_job
from common.names import folded, in_any_order
from dashboard.lti.claims import Person
from dashboard.lti.failures import PlatformError
from dashboard.lti.marks import queue_marks
from dashboard.lti.models import Course, Link, Member


def lock_course(course_id: int) -> Course:
    """Before its class, and so before any game."""
    return Course.objects.select_for_update(no_key=True).get(pk=course_id)


def ask_for_members(link: Link) -> None:
    if Course.objects.filter(pk=link.course_id).exclude(members_url="").exists():
        require_job(read_members, link, arguments=link.pk, queue=WAITING)


def read_members(job: Job) -> None:
    from dashboard.lti.wire.services import members_at

    if not (link := Link.objects.filter(pk=job.arguments).first()):
        return
    course = link.course
    try:
        students = [x for x in members_at(course.platform, course.members_url) if x.is_student]
        if not all(student.full_name for student in students):
            raise PlatformError("no_names")
        _list_whole_course(link, students)
    except PlatformError as error:
        Course.objects.filter(pk=course.pk).update(failure=error.key)


@transaction.atomic
def _list_whole_course(link: Link, students: Sequence[Person]) -> None:
    """Those whom the course has lost have left the class. Nobody's line is deleted."""
    ordered = sorted(students, key=lambda x: (folded(x.family_name), folded(x.full_name)))
    present = [line.pk for line in lines_for(link, ordered).values()]
    lines = ClassEntry.objects.filter(school_class__games=link.game_id)
    elsewhere = Member.objects.filter(entry__in=lines).exclude(course=link.course_id)
    gone = lines.filter(course_members__course=link.course_id).exclude(pk__in=present)
    gone.exclude(pk__in=elsewhere.values("entry")).update(has_left=True)
    Course.objects.filter(pk=link.course_id).update(listed_at=timezone.now(), failure="")


@transaction.atomic
def lines_for(link: Link, students: Sequence[Person]) -> dict[str, ClassEntry]:
    """By subject: the line that is already theirs, or that bears their name, or else a new one."""
    course = lock_course(link.course_id)
    school_class = lock_class(_class_of(course, Game.objects.get(pk=link.game_id)).pk)
    listed = school_class.entries.in_bulk()
    ties = Member.objects.filter(entry__school_class=school_class, course__platform=course.platform)
    tied = list(ties.values_list("subject", "entry", "course"))
    lines = {subject: listed[entry] for subject, entry, __ in tied}
    strangers = {each.subject: each.full_name for each in students if each.subject not in lines}
    found = _by_name(strangers, school_class, set(listed.values()) - set(lines.values()))
    last = max((line.position for line in listed.values()), default=-1)
    new = {
        subject: ClassEntry(school_class=school_class, name=strangers[subject], position=position)
        for position, subject in enumerate((x for x in strangers if x not in found), last + 1)
    }
    if new and sum(not line.has_left for line in listed.values()) + len(new) > MAX_PUPILS:
        raise PlatformError("too_many")
    ClassEntry.objects.bulk_create(new.values())
    lines |= found | new
    wanted = {each.subject: lines[each.subject] for each in students}
    here = {subject for subject, __, course_id in tied if course_id == course.pk}
    members = Member.objects.bulk_create(
        Member(course=course, subject=subject, entry=line)
        for subject, line in wanted.items()
        if subject not in here
    )
    if back := [line.pk for line in wanted.values() if line.has_left]:
        school_class.entries.filter(pk__in=back).update(has_left=False)
    if members or back:
        SchoolClass.objects.filter(pk=school_class.pk).update(listed_at=timezone.now())
        for game in lock_games_of(school_class):
            match_seats(game)
        for each in course.links.all():
            queue_marks(each)
    return wanted


def _by_name(
    names: dict[str, str], school_class: SchoolClass, unowned: set[ClassEntry]
) -> dict[str, ClassEntry]:
    """Among namesakes, a line that has been played or marked is left for the teacher to give."""
    if not names or not unowned:
        return {}
    bearers, namesakes = Counter(map(in_any_order, names.values())), defaultdict(list)
    for line in sorted(unowned, key=lambda line: (line.has_left, line.pk)):
        namesakes[in_any_order(line.name)].append(line)
    used = {
        *Seat.objects.filter(entry__school_class=school_class).values_list("entry", flat=True),
        *school_class.entries.exclude(adjustments=None).values_list("pk", flat=True),
    }
    found = {}
    for subject, name in names.items():
        lines = namesakes[words := in_any_order(name)]
        is_sure = len(lines) == bearers[words] == 1
        if free := next((line for line in lines if is_sure or line.pk not in used), None):
            lines.remove(free)
            found[subject] = free
    return found


def _class_of(course: Course, game: Game) -> SchoolClass:
    """The game's. A game that has none gets the course's."""
    if game.school_class:
        return game.school_class
    assert game.teacher
    if not course.school_class or course.school_class.teacher_id != game.teacher_id:
        taken = set(game.teacher.classes.values_list("name", flat=True))
        names = chain([course.title[:60]], (f"{course.title[:54]} ({n})" for n in count(2)))
        course.school_class = game.teacher.classes.create(
            name=next(name for name in names if name not in taken)
        )
        course.save(update_fields=["school_class"])
    set_class(game.pk, course.school_class)
    return course.school_class
