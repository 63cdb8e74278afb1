"""Runs the benchmarks on production settings and a throwaway database; exits 1 on a miss."""

import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

from e2e.server import fresh_database


def run(areas):
    from django.apps import apps
    from django.conf import settings
    from django.core.management import call_command

    settings.ALLOWED_HOSTS.append("testserver")
    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    import_module("config.wsgi")  # For the server's own garbage collector settings.
    missed = 0
    for area in areas:
        if measures := getattr(import_module(f"e2e.bench.{area}"), "measures", None):
            print(f"\n{area}")
            for model in "jobs.Job", "django_tasks_database.DBTaskResult":
                apps.get_model(model).objects.all().delete()  # Or a server would do them first.
            for each in measures():
                bound = "at least" if each.is_minimum else "budget"
                budget = "" if each.budget is None else f"{bound} {each.budget:g}"
                verdict = "MISSED" if each.is_missed else ""
                print(f"  {each.name:<66}{each.value:>9.1f} {each.unit:<6}{budget:<14}{verdict}")
                missed += each.is_missed
    return missed


def main():
    found = pkgutil.iter_modules([str(Path(__file__).parent)])
    areas = sys.argv[1:] or [module.name for module in found if module.name != "__main__"]
    with tempfile.TemporaryDirectory() as folder, fresh_database("arena_bench") as database_url:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            ARENA_DATA_DIR=folder,
            DATABASE_URL=database_url,
        )
        django.setup()
        return run(areas)


if __name__ == "__main__":
    sys.exit(1 if main() else 0)
