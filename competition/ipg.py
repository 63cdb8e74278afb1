"""The Indice de performance globale, as pure functions. docs/reference/ipg.md gives the rules."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.engine.indicators.yardstick import MARGIN_EARNED, Yardstick
from common.languages import Text

Scores = dict[str, float]  # From 0 to 100.
Measures = Mapping[str, Mapping[str, float]]  # By company, then by yardstick.

FINANCIAL = "financial"
MASTERY = "mastery"
# What every company holds on a dimension that nothing measures.
NEUTRAL = 50.0
# A lead of fewer points than this counts in proportion, so that one euro cannot buy a rank.
CLEAR_LEAD = 2.0
# Scores that agree to this many decimals are tied: anything finer is float rounding.
TIE_DECIMALS = 6


class Dimension(NamedTuple):
    key: str
    label: Text
    weight: int  # Per cent of the IPG.
    reads: Text


DIMENSIONS = (
    Dimension("economic", _("Économique"), 30, _("Le résultat d’exploitation.")),
    Dimension(
        FINANCIAL,
        _("Financière"),
        20,
        _("La trésorerie nette, la solvabilité, la rentabilité et les financements subis."),
    ),
    Dimension(
        "steering",
        _("Opérationnelle"),
        20,
        _(
            "La demande servie, l’emploi de vos moyens, la justesse de vos prévisions et l’état de "
            "l’entreprise."
        ),
    ),
    Dimension("commercial", _("Commerciale"), 15, _("Le chiffre d’affaires et la part de marché.")),
    Dimension(
        "rse",
        _("RSE"),
        10,
        _("Le gaspillage et, selon le niveau, l’effort RSE, les fournisseurs et le climat social."),
    ),
    Dimension(MASTERY, _("Maîtrise"), 5, _("Vos réponses aux situations, indices déduits.")),
)
WEIGHTS: Mapping[str, float] = {dimension.key: dimension.weight for dimension in DIMENSIONS}


class RoundScore(NamedTuple):
    dimensions: Scores  # Half the bounds, half the rank among peers. Always has all six.
    bounded: Scores  # On the bounds alone. Always has all six.
    measures: Scores  # By yardstick.


class Standing(NamedTuple):
    company: str
    rank: int
    ipg: float
    dimensions: Scores


def points(yardstick: Yardstick, measures: Mapping[str, float]) -> float:
    """Out of 100. A round stored without its margin was published with whole points."""
    kept = measures.get(MARGIN_EARNED, 1) if yardstick.needs_margin else 1
    return 100 * yardstick.place(measures[yardstick.key]) * kept


def score_round(
    yardsticks: Sequence[Yardstick], measures: Measures, mastery: Mapping[str, float] | None = None
) -> dict[str, RoundScore]:
    """`mastery` lists the people's companies; any other is a bot, and holds their mean."""
    placed = {
        company: {each.key: points(each, values) for each in yardsticks}
        for company, values in measures.items()
    }
    scores = {company: RoundScore({}, {}, placed[company]) for company in measures}
    for key in WEIGHTS:
        if key == MASTERY:
            peers = dict(mastery or {})
        else:
            read = [each for each in yardsticks if each.dimension == key]
            peers = {
                company: _mean((values[each.key], each.weight) for each in read)
                for company, values in placed.items()
            }
        ranked = _with_peer_rank(peers)
        for company, score in scores.items():
            score.dimensions[key] = _own_or_mean(ranked, company)
            score.bounded[key] = _own_or_mean(peers, company)
    return scores


def overall(dimensions: Mapping[str, float], weights: Mapping[str, float] | None = None) -> float:
    """`weights` is by dimension, in any unit; one that it leaves out does not count."""
    return _mean((dimensions[key], weight) for key, weight in (weights or WEIGHTS).items())


def over_rounds(rounds: Sequence[Mapping[str, float]]) -> Scores:
    """One company's dimensions over a game, in which round t weighs t."""
    return {
        key: _mean((scores[key], number) for number, scores in enumerate(rounds, 1))
        for key in WEIGHTS
    }


def standings(
    rounds: Sequence[Mapping[str, RoundScore]],
    net_cash: Mapping[str, float],
    weights: Mapping[str, float] | None = None,
) -> list[Standing]:
    """Best first. Ties go to the financial dimension, then to closing net cash, or are shared."""
    if not rounds:
        return []
    parts = {
        company: over_rounds([scores[company].dimensions for scores in rounds])
        for company in rounds[-1]
    }
    index = {company: overall(dimensions, weights) for company, dimensions in parts.items()}
    merit = {
        company: (
            round(index[company], TIE_DECIMALS),
            round(dimensions[FINANCIAL], TIE_DECIMALS),
            net_cash[company],
        )
        for company, dimensions in parts.items()
    }
    table = [
        Standing(
            company,
            1 + sum(other > own for other in merit.values()),
            index[company],
            parts[company],
        )
        for company, own in merit.items()
    ]
    return sorted(table, key=lambda standing: (standing.rank, standing.company))


def final_scores(rounds: Sequence[tuple[Sequence[Yardstick], Measures]]) -> Scores:
    """Each company's IPG at the end of a game with no situations: the contract's `Scorer`."""
    scored = [score_round(yardsticks, measures) for yardsticks, measures in rounds]
    return {
        company: overall(over_rounds([scores[company].dimensions for scores in scored]))
        for company in scored[-1]
    }


def _with_peer_rank(scores: Mapping[str, float]) -> Scores:
    if len(scores) < 2:
        return dict(scores)
    blended = {}
    for company, own in scores.items():
        beaten = fsum(
            min(1.0, max(0.0, 0.5 + (own - score) / (2 * CLEAR_LEAD)))
            for other, score in scores.items()
            if other != company
        )
        blended[company] = (own + 100 * beaten / (len(scores) - 1)) / 2
    return blended


def _own_or_mean(scores: Mapping[str, float], company: str) -> float:
    return scores[company] if company in scores else _mean((each, 1) for each in scores.values())


def _mean(weighted: Iterable[tuple[float, float]]) -> float:
    pairs = list(weighted)
    weight_sum = fsum([weight for _, weight in pairs])
    return fsum([value * weight for value, weight in pairs]) / weight_sum if weight_sum else NEUTRAL
