"""Tying a course's activities to games."""

import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.games.locking import lock_game
from arena.games.seminars import markets_of
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from common.jobs.queue import jobs_of
from common.refusals import RefusedError
from dashboard.exams.setting import set_exam
from dashboard.lti.claims import COLUMNS_SCOPE, SCORE_SCOPE, Launch
from dashboard.lti.marks import queue_marks, send_marks
from dashboard.lti.members import ask_for_members, lock_course, read_members
from dashboard.lti.models import Course, Link, Platform


def links_of(game: Game) -> QuerySet[Link]:
    """A seminar's markets share theirs."""
    return Link.objects.filter(game__in=markets_of(game)).select_related(
        "course__platform", "game__seminar"
    )


def is_being_served(link: Link) -> bool:
    jobs = jobs_of(link, read_members) | jobs_of(link, send_marks)
    return jobs.filter(has_failed=False).exists()


@transaction.atomic
def pick_game(platform: Platform, launch: Launch, game: Game, *, opens_exam: bool) -> Link:
    """Picking it again in the same course gives the same key."""
    if not launch.context_id:
        raise RefusedError(_("Ajoutez Business Arena depuis la page d’un cours."))
    course, __ = platform.courses.get_or_create(context_id=launch.context_id)
    course = _describe(lock_course(course.pk), launch)
    if opens_exam:
        set_exam(game.pk)
    link = course.links.filter(game=game, opens_exam=opens_exam).first()
    link = link or course.links.create(game=game, opens_exam=opens_exam, key=secrets.token_hex(16))
    ask_for_members(link)
    return link


@transaction.atomic
def follow_link(platform: Platform, launch: Launch) -> Link:
    """The link that a launch names. The platform only now tells where its marks go."""
    named = Link.objects.filter(
        key=launch.link_key,
        course__platform=platform,
        course__context_id=launch.context_id,  # A copied course keeps last year's key.
        game__scenario__in=enabled_scenarios(),
    )
    if not (first := named.first()):
        raise RefusedError(
            _(
                "Cette activité ne mène à aucune partie\u00a0: aucune n’a été choisie dans ce "
                "cours, ou elle a été supprimée. L’enseignant peut en choisir une dans les "
                "réglages de l’activité."
            )
        )
    course = _describe(lock_course(first.course_id), launch)
    link = named.filter(resource_id__in=[launch.resource_id, ""]).order_by("-resource_id").first()
    # An activity that was duplicated has a column of its own.
    link = link or Link(course=course, game=first.game, opens_exam=first.opens_exam, key=first.key)
    before = link.resource_id, link.line_item, link.line_items
    link.resource_id = launch.resource_id or ""
    if SCORE_SCOPE in launch.mark_scopes:
        link.line_item = launch.line_item or link.line_item
        link.line_items = launch.line_items if COLUMNS_SCOPE in launch.mark_scopes else ""
    if before != (link.resource_id, link.line_item, link.line_items):
        lock_game(link.game_id)  # Before the link, as when marks are published.
        link.save()
        queue_marks(link, again=True)
    if launch.is_teacher or not (course.listed_at or course.failure):
        ask_for_members(link)
    return link


def _describe(course: Course, launch: Launch) -> Course:
    title = launch.course_title[:80] or course.title or course.platform.name
    members_url = launch.members_url or course.members_url
    if (course.title, course.members_url) != (title, members_url):
        course.title, course.members_url = title, members_url
        course.save(update_fields=["title", "members_url"])
    return course
