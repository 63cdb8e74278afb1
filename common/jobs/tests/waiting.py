"""What a browser and the task process do between them, for any app's tests."""

from django_tasks_db.models import DBTaskResult


def run_next_task():
    """Unlike the real worker, it stays in the test's transaction and lets an error through."""
    if queued := DBTaskResult.objects.ready().first():
        queued.task.call(*queued.args_kwargs["args"])
        queued.delete()
    return bool(queued)


def finish_jobs():
    while run_next_task():
        pass


def download(browser, address):
    """The reply once any waiting is over."""
    while (response := browser.get(address, follow=True)).status_code == 202:
        assert run_next_task(), "the page waits for nothing"
        finish_jobs()
    return response
