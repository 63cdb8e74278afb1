"""An offer that is put to every company in one round, and what may come of it later.

The engine calls it a dilemma, since its `Offer` is a company going to market.
"""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from arena.engine.inputs.schema import Data, Factor, Fraction, Positive

ANSWER = "offer"  # The lever's name.
UNANSWERED, REFUSE, ACCEPT = "", "refuse", "accept"
# How far each answer goes from the offered `rate` towards its `limit`.
ASKED = {ACCEPT: 0.0, "counter_1": 0.25, "counter_2": 0.5, "counter_3": 0.75}
ANSWERS = (ACCEPT, REFUSE, *list(ASKED)[1:])

Kind = Literal["lot", "prompt_payment", "stake", "royalty", "fee"]
Charge = Literal["advertising", "rent", "upkeep", "training", "bonus"]
COSTLY: tuple[Kind, ...] = ("prompt_payment", "fee")  # The company pays: a lower rate suits it.


class Sequel(Data):
    """Teams are told what it would do, and its odds. They learn whether it comes when it does."""

    title: str
    news: str
    after: Literal["deal", "no_deal"] = "deal"
    probability: Fraction = 1
    delay: Positive = 1  # In rounds, from the offer's.
    duration: Positive = 1
    modifiers: dict[str, Factor] = {}  # Those of a company's event.
    dividend: Fraction = 0  # Of the distributable profit, paid out in its first round.


class Dilemma(Data):
    """What `share` and `rate` apply to depends on its `kind`: see docs/reference/offers.md."""

    title: str  # It also labels the entries.
    speaker: str
    speaker_look: Literal["feminine", "masculine"] = "feminine"
    speech: str
    round: Annotated[int, Field(ge=2)] | None = None  # With none, it is never made.
    from_level: Positive = 2
    kind: Kind
    share: Annotated[float, Field(gt=0, le=0.5)] = 0.1
    rate: Factor
    limit: Factor  # The other side's reservation is drawn between `rate` and this.
    product: str | None = None  # Of a lot. By default, the first.
    segment: str | None = None  # Who pays promptly. By default, every customer.
    charge: Charge = "advertising"  # What a fee pays for.
    sequel: Sequel

    @cached_property
    def sequel_rounds(self) -> range:
        first = (self.round or 0) + self.sequel.delay
        return range(first, first + self.sequel.duration)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not (self.limit < self.rate if self.kind in COSTLY else self.limit > self.rate):
            raise ValueError("an offer's limit must suit the company better than its rate")
        if self.kind in (*COSTLY, "royalty") and max(self.rate, self.limit) > 0.5:
            raise ValueError("a discount, a fee or a royalty is at most half of its base")
        if self.kind == "stake" and self.rate < 1:
            raise ValueError("shares are not issued under their book value")
        if any(name.startswith("demand") for name in self.sequel.modifiers):
            raise ValueError("only a market event can change demand; use attraction")
        return self
