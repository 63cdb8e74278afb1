"""What NOVA Groupe promises a teacher, each promise checked by playing games."""

from arena.scenarios.calibration.promises import promises_of
from arena.scenarios.calibration.story import no_early_recovery

promises = promises_of(no_early_recovery, no_early_recovery, ("year",))
