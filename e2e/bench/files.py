from common.jobs.models import Job
from common.jobs.tests.waiting import download
from e2e.bench.measure import typical


def file(name, browser, address, budget=None, runs=3):
    """From the click to the file, made afresh: both requests, and the job between them."""

    def fetch():
        Job.objects.all().delete()
        assert "attachment" in download(browser, address)["Content-Disposition"]

    return typical(name, fetch, budget, runs)
