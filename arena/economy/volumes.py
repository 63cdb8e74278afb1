"""A round's demand and lost sales, from its facts, so that every page tells them alike."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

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
        return _("faute de stock")
    quota = lost_to_quota(facts)
    if not quota:
        return _("faute de disponibilités")
    if quota == facts["unmet"]:
        return _("à cause de votre quota")
    return _("à cause de votre quota (%(quota)s) et faute de disponibilités (%(unmet)s)") % {
        "quota": number(quota),
        "unmet": number(facts["unmet"] - quota),
    }
