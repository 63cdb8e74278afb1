"""Running the queued tasks, and taking over those whose process has died."""

from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from secrets import token_hex

from django.db import close_old_connections
from django.db.models import F, Q
from django.utils import timezone
from django_tasks import TaskResultStatus as Status
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from common.db.transactions import unhurried, unhurried_transaction
from common.jobs.models import Job
from common.jobs.queue import COMPUTING, WAITING

THREADS = {COMPUTING: 1, WAITING: 4}
# A process vouches for its tasks every second. After this long a silence, it is taken for dead.
SILENCE = timedelta(seconds=5)
# A silence is seldom the step's own fault, but one that kills its process must end some day.
MOST_TRIES = {Status.FAILED: 3, Status.RUNNING: 30}
FILES_KEPT_FOR = timedelta(minutes=15)


def drain(queue: str = "*", worker_id: str = "") -> None:
    """Returns once the queue is empty."""
    Worker(
        queue_names=[queue],
        excluded_queue_names=[],
        interval=0,
        batch=True,
        backend_name="default",
        startup_delay=False,
        max_tasks=None,
        worker_id=worker_id,
    ).run()


class Runner:
    """One process's threads. They start on a read: an idle queue takes no lock from pupils."""

    def __init__(self) -> None:
        self._pools = {queue: ThreadPoolExecutor(size, queue) for queue, size in THREADS.items()}
        self._drains: dict[str, tuple[str, Future[None]]] = {}

    def dispatch(self) -> None:
        for worker_id, (_, future) in list(self._drains.items()):
            if future.done():
                del self._drains[worker_id]
                future.result()
        ready = DBTaskResult.objects.filter(status=Status.READY).order_by()
        for queue in ready.values_list("queue_name", flat=True).distinct():
            if sum(busy == queue for busy, _ in self._drains.values()) < THREADS[queue]:
                worker_id = token_hex(8)
                self._drains[worker_id] = queue, self._pools[queue].submit(_run, queue, worker_id)

    def vouch(self) -> None:
        running = DBTaskResult.objects.filter(status=Status.RUNNING)
        slow = running.filter(started_at__lt=timezone.now() - timedelta(seconds=1))
        if own := [each.pk for each in slow if each.worker_ids[-1] in self._drains]:
            with unhurried_transaction():
                running.filter(pk__in=own).update(started_at=timezone.now())


def _run(queue: str, worker_id: str) -> None:
    try:
        with unhurried():  # A lost step is done again.
            drain(queue, worker_id)
    finally:
        close_old_connections()


def resume_interrupted() -> None:
    """A task that failed or lost its process is queued again, until its job is given up."""
    is_silent = Q(status=Status.RUNNING, started_at__lt=timezone.now() - SILENCE)
    interrupted = DBTaskResult.objects.filter(is_silent | Q(status=Status.FAILED))
    for each in interrupted:
        with unhurried_transaction():
            row = interrupted.filter(pk=each.pk)
            if len(each.worker_ids) < MOST_TRIES[Status(each.status)]:
                row.update(status=Status.READY)
            elif row.delete()[0]:
                Job.objects.filter(pk=each.args_kwargs["args"][0]).update(has_failed=True)


def prune() -> None:
    old_jobs = Job.objects.filter(asked_at__lt=timezone.now() - FILES_KEPT_FOR)
    for rows in (
        DBTaskResult.objects.filter(status=Status.SUCCESSFUL),
        old_jobs.filter(Q(has_failed=True) | Q(done=F("steps"))),
    ):
        if rows.exists():
            with unhurried_transaction():
                rows.delete()
