"""The shop's own promises."""

from arena.scenarios.calibration.comparing import Year, changing, gains, least_share
from arena.scenarios.calibration.readers import overorder
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.contract import Promise

CHRISTMAS, JANUARY = 4, 5


def christmas_makes_the_year(trial: CalibrationTrial) -> Promise:
    def holds(year: Year) -> bool:
        *before, christmas = (facts["operating_result"] for facts in year)
        return christmas > max(0, sum(before))

    share, where = least_share(trial, holds)
    return Promise(
        "For four strategies in five, Christmas earns more than the three other quarters together",
        f"at least {share:.0%} ({where})",
        share >= 4 / 5,
    )


def buying_is_a_decision(trial: CalibrationTrial) -> Promise:
    plain = changing({})
    bulk = {
        number: gains(trial, "supplier", changing({number: lambda _: {"supplier": "bulk"}}), plain)
        for number in (CHRISTMAS, 6)
    }
    sale = {JANUARY: lambda _: {"markdown.gifts": 20}}
    no_sale = {JANUARY: lambda _: {"markdown.gifts": 0}}
    glut = {CHRISTMAS: overorder}
    after_glut = gains(trial, "markdown", changing({**glut, **sale}), changing({**glut, **no_sale}))
    without = gains(trial, "markdown", changing(sale), changing(no_sale))
    return Promise(
        "The bulk supplier pays at Christmas and not in an ordinary quarter; "
        "a markdown pays after too large an order and not otherwise",
        f"bulk: at least {min(bulk[CHRISTMAS]):+,.0f} €, and at most {max(bulk[6]):+,.0f} €; "
        f"markdown: at least {min(after_glut):+,.0f} €, and at most {max(without):+,.0f} €",
        min(bulk[CHRISTMAS] + after_glut) > 0 > max(bulk[6] + without),
    )
