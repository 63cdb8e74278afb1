from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import replace
from textwrap import indent
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from arena.scenarios.calibration.promises import Calibration
from arena.scenarios.contract import Promise
from arena.scenarios.registry import enabled_scenarios
from competition.cribbing import promises as cribbing
from competition.ipg import final_scores


class Command(BaseCommand):
    help = "Plays a scenario's promises, prints each with its figure, and exits 1 if one fails."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("scenario", choices=sorted(enabled_scenarios()))
        add(
            "--full",
            action="store_true",
            help="Every level, period and class size, and the search for the best plan.",
        )
        add("--only", nargs="+", metavar="NAME", help="Only these promises, such as `recipe`.")
        add(
            "--first-seed",
            type=int,
            metavar="N",
            help="Play other worlds than the published ones: tune figures with 0.",
        )

    def handle(self, *args: Any, scenario: str, full: bool, **options: Any) -> None:
        manifest = enabled_scenarios()[scenario]
        promises = manifest.promises(manifest.parameters(), final_scores, full)
        if isinstance(promises, Calibration):  # Marks are out of a scenario's own reach.
            marking = cribbing.checks(is_detailed=options["verbosity"] > 1)
            promises = replace(promises, checks={**promises.checks, **marking})
        if options["only"] or options["first_seed"] is not None:
            promises = _narrowed(promises, options["only"], options["first_seed"])
        names = list(promises.checks) if isinstance(promises, Calibration) else []
        broken = []
        number = 0
        for number, promise in enumerate(promises, 1):
            name = names[number - 1] if names else str(number)
            verdict = self.style.SUCCESS("holds") if promise.holds else self.style.ERROR("FAILS")
            self.stdout.write(f"{name}. {verdict}  {promise.claim}")
            self.stdout.write(indent(promise.figure, "   "))
            self.stdout.flush()
            if not promise.holds:
                broken.append(name)
        if broken:
            raise CommandError(f"Promises that fail: {', '.join(broken)}.")
        scope = "" if full else " on a sample; --full plays everything and adds the search"
        self.stdout.write(f"All {number} promises hold{scope}.")


def _narrowed(
    promises: Iterable[Promise], only: list[str] | None, first_seed: int | None
) -> Calibration:
    if not isinstance(promises, Calibration):
        raise CommandError("This scenario's promises take neither --only nor --first-seed.")
    trial, checks = promises.trial, promises.checks
    if unknown := [name for name in only or () if name not in checks]:
        raise CommandError(f"No promise here is named {unknown[0]}: choose {', '.join(checks)}.")
    return Calibration(
        trial if first_seed is None else replace(trial, first_seed=first_seed),
        {name: checks[name] for name in only or checks},
    )
