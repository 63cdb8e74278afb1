"""The hotel's own promises."""

from arena.engine.inputs.levers import Value
from arena.scenarios.calibration.comparing import Year, changing, gains, least_share
from arena.scenarios.calibration.games import View
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.calibration.tricks import priced_at
from arena.scenarios.contract import Promise

WINTER, SUMMER = 1, 3
QUOTA = "production.platform"


def summer_pays_for_winter(trial: CalibrationTrial) -> Promise:
    def holds(year: Year) -> bool:
        winter, summer = year[WINTER - 1], year[SUMMER - 1]
        is_seasonal = winter["occupancy"] < 0.6 and summer["occupancy"] > 0.85
        return is_seasonal and summer["operating_result"] > -winter["operating_result"] > 0

    share, where = least_share(trial, holds)
    return Promise(
        "Four strategies in five lose money in a winter under 60 % full, "
        "and earn it back in a summer over 85 % full",
        f"at least {share:.0%} ({where})",
        share >= 4 / 5,
    )


def platforms_are_a_decision(trial: CalibrationTrial) -> Promise:
    def wide_open(view: View) -> dict[str, Value]:
        return priced_at(1)(view) | {QUOTA: view.outlook.company.capacity}

    closed = gains(trial, "production", changing({WINTER: lambda _: {QUOTA: 0}}), changing({}))
    limited = gains(
        trial, "production", changing({SUMMER: priced_at(1)}), changing({SUMMER: wide_open})
    )
    return Promise(
        "Closing the platforms loses money in winter; limiting them earns money in a full summer",
        f"closing: at most {max(closed):+,.0f} €; limiting: at least {min(limited):+,.0f} €",
        max(closed) < 0 < min(limited),
    )
