from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HTMX_STOP_POLLING, trigger_client_event

from common.jobs.models import Job
from common.jobs.queue import place_in_line


@login_not_required
@require_safe
def progress(request: HttpRequest, pk: UUID) -> HttpResponse:
    """What jobs/progress.html asks for. The page around it decides what `finished` does."""
    job = Job.objects.defer("arguments", "content").filter(pk=pk).first()
    if not job or job.is_finished:
        return trigger_client_event(HttpResponse(status=204), "finished")
    context = {"job": job, "ahead": place_in_line(job)}
    status = HTMX_STOP_POLLING if job.has_failed else 200
    return render(request, "jobs/progress_bar.html", context, status=status)
