import time
from statistics import median, quantiles
from typing import NamedTuple


class Measure(NamedTuple):
    name: str
    value: float
    budget: float | None  # None for a figure that is only reported.
    unit: str = "ms"
    is_minimum: bool = False  # Whether more is better.

    @property
    def is_missed(self):
        if self.budget is None:
            return False
        return self.value < self.budget if self.is_minimum else self.value > self.budget


def durations(work, runs, prepare=lambda: ()):
    """Milliseconds of wall time for each of `runs` calls, after one to warm up.

    `prepare`, which is not timed, returns each call's arguments.
    """
    times = []
    for _ in range(runs + 1):
        arguments = prepare()
        start = time.perf_counter()
        work(*arguments)
        times.append(1000 * (time.perf_counter() - start))
    return times[1:]


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def typical(name, work, budget, runs=20, prepare=lambda: ()):
    return Measure(f"{name} (median)", median(durations(work, runs, prepare)), budget)


def page(name, client, address, budget=50, runs=40):
    """Server time for a GET, through every middleware."""

    def get():
        response = client.get(address)
        assert response.status_code in (200, 204), (address, response.status_code)

    return Measure(f"{name} (p95)", p95(durations(get, runs)), budget)
