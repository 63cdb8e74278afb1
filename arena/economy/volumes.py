"""A round's demand and lost sales, from its facts, so that every page tells them alike."""

from collections.abc import Mapping

from common.numbers import number

Figures = Mapping[str, float]


def whole_demand(facts: Figures) -> float:
    """With the bargain hunters and the special order, which a team's estimate leaves out."""
    return facts["sold"] + facts["unmet"]


def lost_to_quota(facts: Figures) -> float:
    """A service follows demand: only its own quota refuses customers while it has room."""
    return max(0, min(facts["unmet"] - facts["scrapped"], facts.get("idle", 0)))


def why_unmet(facts: Figures) -> str:
    if "idle" not in facts:
        return "faute de stock"
    quota = lost_to_quota(facts)
    if not quota:
        return "faute de disponibilités"
    if quota == facts["unmet"]:
        return "à cause de votre quota"
    return (
        f"à cause de votre quota ({number(quota)}) "
        f"et faute de disponibilités ({number(facts['unmet'] - quota)})"
    )
