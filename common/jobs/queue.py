"""Starting, advancing and cancelling jobs. Each step is one task, so none holds the queue long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

from django.db.models import F, Model, QuerySet
from django.utils.module_loading import import_string
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from common.db.transactions import unhurried_transaction
from common.jobs.models import Job
from common.languages import language, speaking

# Does step number `job.done`, counted from 0. After a crash it may be called again for the same
# one. What it returns becomes the job's `content`.
Step = Callable[[Job], bytes | None]

# A step that computes has a process to itself. Those that wait for another server share one.
COMPUTING, WAITING = "default", "waiting"


class Priority(IntEnum):
    BULK = -10  # Hundreds at once, as when a championship's round closes.
    LONG = -5  # Somebody waits, and expects to.
    USUAL = 0
    AWAITED = 10  # A page cannot be read without it.


def add_job(
    step: Step,
    owner: Model,
    subject: object = "",
    *,
    arguments: Any = None,
    version: str = "",
    steps: int = 1,
    priority: Priority = Priority.USUAL,
    queue: str = COMPUTING,
) -> Job:
    """Starts afresh. Call it in the transaction of the change that needs it."""
    jobs_of(owner, step, subject).delete()
    job = Job.objects.create(
        **_key(step, owner, subject),
        arguments=arguments,
        version=version,
        language=language(),
        steps=steps,
        priority=priority,
    )
    _enqueue(job, queue)
    return job


def require_job(
    step: Step,
    owner: Model,
    subject: object = "",
    *,
    version: str = "",
    priority: Priority = Priority.USUAL,
    **details: Any,
) -> Job:
    """The job that is already under way or done, or a new one. Any number of readers may ask."""
    same = jobs_of(owner, step, subject).filter(version=version, has_failed=False)
    if (job := same.defer("arguments").first()) and job.priority >= priority:
        return job
    with unhurried_transaction():
        list(owner.__class__._default_manager.select_for_update().filter(pk=owner.pk).values("pk"))
        if not (job := same.first()):
            return add_job(step, owner, subject, version=version, priority=priority, **details)
        if job.priority < priority:
            same.update(priority=priority)
            DBTaskResult.objects.filter(args_kwargs__args__0=str(job.pk)).update(priority=priority)
        return job


def require_file(step: Step, owner: Model, subject: object, **details: Any) -> Job:
    """Each language has its own, or two teammates would keep cancelling each other's."""
    return require_job(step, owner, f"{language()}:{subject}", **details)


def jobs_of(owner: Model, step: Step, subject: object = "") -> QuerySet[Job]:
    return Job.objects.filter(**_key(step, owner, subject))


def cancel_jobs(owner: Model, *steps: Step) -> None:
    """Those that do these `steps`, or all of them."""
    jobs = Job.objects.filter(owner=_name_of(owner))
    (jobs.filter(work__in=map(_path_of, steps)) if steps else jobs).delete()


@contextmanager
def still_wanted(job: Job) -> Iterator[bool]:
    """A transaction for storing a result, during which the job cannot be cancelled."""
    with unhurried_transaction():
        yield bool(Job.objects.select_for_update().filter(pk=job.pk).values("pk"))


def place_in_line(job: Job) -> int:
    """How many jobs of its kind come before it."""
    waiting = Job.objects.filter(work=job.work, done__lt=F("steps"), has_failed=False)
    return waiting.filter(asked_at__lt=job.asked_at, priority__gte=job.priority).count()


@task()
def advance(job_id: str, queue: str) -> None:
    job = Job.objects.filter(pk=job_id).first()
    if not job or job.is_finished:
        return
    with speaking(job.language):
        content = import_string(job.work)(job)
    row = Job.objects.filter(pk=job_id, done=job.done)
    job.done += 1
    with unhurried_transaction():
        if not job.is_finished:
            if row.update(done=job.done, content=content):
                _enqueue(job, queue)
        elif content is None:
            row.delete()
        else:
            row.update(done=job.done, content=content, arguments=None)


def _enqueue(job: Job, queue: str) -> None:
    advance.using(priority=int(job.priority), queue_name=queue).enqueue(str(job.pk), queue)


def _key(step: Step, owner: Model, subject: object) -> dict[str, str]:
    return {"owner": _name_of(owner), "work": _path_of(step), "subject": str(subject)}


def _name_of(owner: Model) -> str:
    return f"{owner._meta.label_lower}:{owner.pk}"


def _path_of(step: Step) -> str:
    return f"{step.__module__}.{step.__name__}"
