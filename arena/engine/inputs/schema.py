"""The base and the units of every piece of validated data."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Item(Data):
    """One of a list. Its `key` ties it to its texts, where those are kept in another file."""

    key: str = ""


def euros_to_cents(euros: object) -> int:
    if isinstance(euros, bool) or not isinstance(euros, int | float):
        raise ValueError("an amount is a number of euros")
    cents = Decimal(str(euros)) * 100
    if not cents.is_finite() or cents != cents.to_integral_value():
        raise ValueError("an amount has at most two decimals")
    return int(cents)


# Written in euros, held in cents.
Money = Annotated[int, BeforeValidator(euros_to_cents), Field(ge=0)]
Price = Annotated[int, BeforeValidator(euros_to_cents), Field(gt=0)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(gt=0)]
