"""What NOVA promises a teacher, each promise checked by playing games."""

from arena.engine.accounting.calendar import PERIOD_DAYS
from arena.scenarios.calibration.promises import promises_of
from arena.scenarios.calibration.story import cash_crisis
from arena.scenarios.nova.machine import machine_pays_when_capacity_binds

promises = promises_of(cash_crisis, machine_pays_when_capacity_binds, tuple(PERIOD_DAYS))
