from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from arena.scenarios.calibration.promises import Calibration
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.contract import Promise
from arena.scenarios.nova.manifest import MANIFEST
from competition.management.commands import calibrate


@pytest.fixture(autouse=True)
def promise_that_fails_in_full(monkeypatch):
    def promises(parameters, score, full):
        return [Promise("First", "12 games", True), Promise("Second", "3 games", not full)]

    scenarios = {"nova": replace(MANIFEST, promises=promises)}
    monkeypatch.setattr(calibrate, "enabled_scenarios", lambda: scenarios)


def test_each_promise_is_printed_with_its_figure(capsys):
    call_command("calibrate", "nova")
    assert "1. holds  First\n   12 games\n2. holds  Second\n   3 games\n" in capsys.readouterr().out


def test_a_failed_promise_exits_1(capsys):
    with pytest.raises(CommandError, match="fail: 2") as failure:
        call_command("calibrate", "nova", "--full")
    assert failure.value.returncode == 1
    assert "2. FAILS  Second" in capsys.readouterr().out


def test_some_promises_can_be_run_alone_on_other_seeds(monkeypatch, capsys):
    def check(trial):
        return Promise("Seeds", f"from {trial.first_seed}", True)

    def promises(parameters, score, full):
        return Calibration(CalibrationTrial(parameters, score), {"unasked": None, "asked": check})

    scenarios = {"nova": replace(MANIFEST, promises=promises)}
    monkeypatch.setattr(calibrate, "enabled_scenarios", lambda: scenarios)
    call_command("calibrate", "nova", "--only", "asked", "--first-seed", "0")
    assert capsys.readouterr().out.startswith("asked. holds  Seeds\n   from 0\nAll 1 ")
    with pytest.raises(CommandError, match="choose unasked, asked"):
        call_command("calibrate", "nova", "--only", "misspelt")
