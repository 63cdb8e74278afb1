"""A team's studies, in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from arena.economy.portfolio.money import local_price
from arena.economy.portfolio.presence import segments_in_reach
from arena.engine.inputs.families import Trait
from arena.engine.inputs.markets import Territory
from arena.engine.inputs.setup import Setup
from arena.engine.market.studies import Finding, customer_profile
from arena.words.studies import FIGURES, SUBJECTS, TITLES
from common.numbers import quantity


class Study(NamedTuple):
    key: str
    title: str
    round_number: int
    subjects: Mapping[str, Sequence[tuple[str, Finding]]]  # Each finding with its label.
    profile: Mapping[Trait, float]
    markets: Mapping[str, Territory]  # By segment.

    def shown(self, finding: Finding, value: float) -> str:
        market = self.markets.get(finding.subject)
        if market and finding.unit == "price":
            return local_price(market, value)
        return quantity(value, finding.unit)


def studies_of(setup: Setup, details: Iterable[Mapping[str, Any]]) -> list[Study]:
    """From each closed round's details, oldest first, to its studies, newest first."""
    return [
        _study(setup, key, number, [Finding(*each) for each in findings])
        for number, closed in reversed([*enumerate(details, 1)])
        for key, findings in closed["studies"].items()
    ]


def _study(setup: Setup, key: str, number: int, findings: Sequence[Finding]) -> Study:
    """Release 0.1.0 stored words in place of keys: what is not a key is shown as it is."""
    economy = setup.economy
    closed = economy.segments.keys() - segments_in_reach(setup)
    findings = [each for each in findings if each.subject not in closed]
    markets = {name: economy.markets[x.market] for name, x in economy.segments.items() if x.market}
    names: Mapping[str, object] = SUBJECTS
    if key in ("study_market", "study_prices"):
        names = {**names, **{name: segment.name for name, segment in economy.segments.items()}}
    subjects: dict[str, list[tuple[str, Finding]]] = {}
    for finding in findings:
        label = FIGURES.get(finding.figure, finding.figure)
        if finding.subject == "risks" and finding.figure in economy.events:
            label = economy.events[finding.figure].title
        subject = str(names.get(finding.subject, finding.subject))
        subjects.setdefault(subject, []).append((str(label), finding))
    return Study(key, str(TITLES[key]), number, subjects, customer_profile(findings), markets)
