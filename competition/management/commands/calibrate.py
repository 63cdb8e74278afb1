from argparse import ArgumentParser
from textwrap import indent
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from arena.scenarios.registry import enabled_scenarios
from competition.ipg import final_scores


class Command(BaseCommand):
    help = "Plays a scenario's promises, prints each with its figure, and exits 1 if one fails."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("scenario", choices=sorted(enabled_scenarios()))
        parser.add_argument(
            "--full",
            action="store_true",
            help="Every level, period and class size, and the search for the best plan.",
        )

    def handle(self, *args: Any, scenario: str, full: bool, **options: Any) -> None:
        manifest = enabled_scenarios()[scenario]
        broken = []
        number = 0
        try:
            promises = manifest.promises(manifest.parameters(), final_scores, full)
            for number, promise in enumerate(promises, 1):
                verdict = (
                    self.style.SUCCESS("holds") if promise.holds else self.style.ERROR("FAILS")
                )
                self.stdout.write(f"{number}. {verdict}  {promise.claim}")
                self.stdout.write(indent(promise.figure, "   "))
                self.stdout.flush()
                if not promise.holds:
                    broken.append(str(number))
        except ModuleNotFoundError as error:
            raise CommandError(f"The search needs {error.name}: install the dev extra.") from error
        if broken:
            raise CommandError(f"Promises that fail: {', '.join(broken)}.")
        scope = "" if full else " on a sample; --full plays everything and adds the search"
        self.stdout.write(f"All {number} promises hold{scope}.")
