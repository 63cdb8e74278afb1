from argparse import ArgumentParser
from statistics import fmean
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from arena.scenarios.calibration.trial import FIRST_SEED
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules, is_on_engine
from arena.scenarios.registry import enabled_scenarios
from dashboard.exams import fairness
from dashboard.exams.worlds import exam_families, exam_parameters

STEADY_SHARE, CLEAR_LEAD = 0.95, 5


class Command(BaseCommand):
    help = "Has the same players sit the exam on many worlds, and exits 1 if the world marks them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "scenario", choices=[k for k, each in enabled_scenarios().items() if is_on_engine(each)]
        )
        add("--level", type=int, default=3)
        add("--exams", type=int, default=4)
        add("--worlds", type=int, default=25, help="In each exam.")
        add("--first-seed", type=int, default=FIRST_SEED, help="Tune figures with 100.")

    def handle(
        self, *args: Any, scenario: str, level: int, exams: int, worlds: int, **options: Any
    ) -> None:
        parameters = exam_parameters(enabled_scenarios()[scenario].parameters())
        levels = len(parameters["levels"])
        if not 1 <= level <= levels or exams < 1 or worlds < 2:
            raise CommandError(f"Choose a level up to {levels}, an exam, and two worlds or more.")
        reference = EconomyRules(parameters, Options(level))
        if not exam_families(reference.reference):
            raise CommandError("This scenario draws no worlds, so it has no exam.")
        players = {
            "adaptive": fairness.adaptive_player(parameters, level),
            **fairness.WEAKER_PLAYERS,
        }
        spreads = fairness.sit_exams(reference, players, exams, worlds, options["first_seed"])
        self._row(
            "player", "mean", *(f"exam {n + 1}" for n in range(exams)), "within 1", "worst gap"
        )
        for name, spread in spreads.items():
            means = [f"{fmean(marks):.1f}" for marks in spread.marks]
            steady, worst = f"{spread.steady_share:.0%}", f"{max(spread.gaps):.1f}"
            self._row(name, f"{spread.mean:.1f}", *means, steady, worst)
        adaptive = spreads["adaptive"]
        if adaptive.steady_share < STEADY_SHARE:
            raise CommandError("The adaptive player's mark depends too much on its world.")
        if adaptive.mean - max(spreads[x].mean for x in ("repeating", "careless")) < CLEAR_LEAD:
            raise CommandError("Weak play is not marked clearly lower.")

    def _row(self, name: str, *cells: str) -> None:
        self.stdout.write(name.ljust(10) + "".join(cell.rjust(10) for cell in cells))
