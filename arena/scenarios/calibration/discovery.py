"""The promise that a world can be found out."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from arena.engine.inputs.families import Trait
from arena.engine.inputs.levers import Decision
from arena.engine.market.studies import FREE_STUDY, Finding, customer_profile
from arena.scenarios.calibration.games import OWN, View
from arena.scenarios.calibration.players import suggested
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.contract import Promise

LEAST_NAMED = 4 / 5


def world_is_discoverable(trial: CalibrationTrial) -> Promise:
    """The player is given the bars at the top of the page of customers, and no range or clue."""
    named: dict[str, Counter[bool]] = defaultdict(Counter)
    for table, seed in trial.cases(40 if trial.is_full else 30):
        game = trial.play(table, [_asks_for_the_study, *trial.bots(table)], seed, rounds=1)
        findings = game.histories[OWN][0].details["studies"].get(FREE_STUDY, ())
        profile, family = customer_profile(Finding(*each) for each in findings), trial.family(seed)
        for group in table.name, f"{family} worlds":
            named[group][family_from(profile) == family] += 1
    share, where = min((count[True] / count.total(), group) for group, count in named.items())
    return Promise(
        "By round 3, a player who reads only figures that the pages show names the world's family "
        "four times in five",
        f"from round 1's price study, at least {share:.0%} of {named[where].total()} ({where})",
        share >= LEAST_NAMED,
    )


def family_from(profile: Mapping[Trait, float]) -> str:
    """It goes by whatever stands out most from an ordinary market."""
    if all(figure == 1 for figure in profile.values()):
        return "reference"
    attention = profile.get("price_sensitivity", 1)
    signs = {
        "volume": attention / profile.get("willingness", 1),
        "premium": profile.get("willingness", 1) / attention,
        "quality": profile.get("quality", 1),
        "loyalty": profile.get("loyalty", 1),
        "export": profile.get("abroad", 0),
    }
    return max(signs, key=signs.__getitem__)


def _asks_for_the_study(view: View) -> Decision:
    """At level 1 the lever is closed, and the study is given."""
    return {**suggested(view), FREE_STUDY: 1}
