"""What an oracle is, and the checks that several files share."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

EQUITY = ("10", "11", "12", "6", "7")
CYCLE = ("3", "4")


class Oracle(NamedTuple):
    """How a `TradeWitness`, `w`, would check one situation in all its wordings."""

    happened: Callable  # Whether the main story is the true one.
    given: Mapping[str, Callable]  # By line. One that is drawn for the pupil needs none.
    # From `w`, then the figures that the statement quotes. A principle of management needs none.
    causes: Mapping[str, Callable]
    otherwise: Callable | None = None  # If the other story says more than that it did not happen.
    told: Callable | None = None  # The other figures that the story and the correction may quote.
    # From the page alone: its lines, then the figures that the question quotes.
    answers: Mapping[str, Callable] | None = None
    needs: Mapping[str, Callable] = {}  # By best model, for a need that has a `when`.


def activity(close):
    return rate(close.launched, close.capacity)


def graded(page, weight, second_weight, first, second, third, out_of):
    return weight * first + second_weight * second + (1 - weight - second_weight) * third


def rate(part, whole):
    return part / whole if whole else 0


def two_digits(amount):
    """A figure as a beginner is given it."""
    return float(f"{amount:.1e}")


def supplier_days(w):
    key = w.last.decision.get("supplier", "usual")
    return w.economy.suppliers[key].payment_days


def unit_margin(w):
    return w.shown("next_price") - w.shown("next_unit_cost")


def terms(w, segment):
    return w.economy.segments[segment].payment_days


LAST_ROUND = {
    "cash_positive": lambda w: w.cash > 0,
    "made_a_loss": lambda w: w.last.income < 0,
}
