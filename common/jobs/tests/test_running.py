from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from arena.tests.classroom import new_teacher, text_of
from common.jobs.models import Job
from common.jobs.queue import add_job, require_job
from common.jobs.running import drain, prune, resume_interrupted
from common.jobs.tests.waiting import finish_jobs, run_next_task

pytestmark = pytest.mark.django_db


def spell(job):
    return bytes(job.content or b"") + job.arguments[job.done].encode()


def fail(job):
    raise ZeroDivisionError


def claim_next(seconds_ago):
    DBTaskResult.objects.ready().get().claim("gone")
    DBTaskResult.objects.update(started_at=timezone.now() - timedelta(seconds=seconds_ago))


def test_a_job_goes_on_from_the_step_at_which_its_process_died():
    add_job(spell, new_teacher(), arguments="abc", steps=3)
    run_next_task()
    for _ in range(20):
        claim_next(seconds_ago=6)
        resume_interrupted()
    finish_jobs()
    assert bytes(Job.objects.get().content) == b"abc"


def test_a_step_whose_process_lives_is_left_to_it():
    add_job(spell, new_teacher(), arguments="a")
    claim_next(seconds_ago=2)
    resume_interrupted()
    assert not run_next_task()


def test_a_new_version_replaces_the_old_one():
    owner = new_teacher()
    for text in "aab":
        require_job(spell, owner, arguments=text, version=text)
    assert DBTaskResult.objects.count() == 2
    finish_jobs()
    assert bytes(Job.objects.get().content) == b"b"


@pytest.mark.django_db(transaction=True)
def test_a_step_that_keeps_failing_is_given_up_said_so_and_tried_again_on_request(client):
    owner = new_teacher()
    job = require_job(fail, owner)
    for _ in range(3):
        assert not Job.objects.get().has_failed
        drain()
        resume_interrupted()
    assert "a échoué. Réessayer" in text_of(client.get(reverse("progress", args=[job.pk])))
    assert not DBTaskResult.objects.exists()
    assert not require_job(fail, owner).has_failed and DBTaskResult.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_finished_tasks_are_pruned_and_waiting_jobs_are_not():
    add_job(spell, new_teacher(), arguments="ab", steps=2)
    drain()
    waiting = add_job(spell, new_teacher(), arguments="c")
    Job.objects.update(asked_at=timezone.now() - timedelta(days=1))
    prune()
    assert Job.objects.get() == waiting and DBTaskResult.objects.get().status == "READY"
