"""What each close is worth printing. It reads the public figures, and nothing else."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

Figures = Mapping[str, Mapping[str, float]]  # A round's public facts, by company.

STORIES = 4
PRICE_MOVE, SHARE_MOVE, MARKET_MOVE, CLOSE_RACE = 0.05, 0.03, 0.1, 0.005
# How much each kind of story interests a reader, all else being equal.
INTEREST = {
    "new_leader": 9,
    "comeback": 9,
    "all_lose": 8,
    "record": 8,
    "dear_and_rich": 8,
    "big_not_rich": 7,
    "surge": 7,
    "boom": 7,
    "slump": 6,
    "price_cut": 6,
    "price_rise": 6,
    "top_profit": 6,
    "leader": 5,
    "close_race": 4,
    "same_price": 4,
    "cheapest": 3,
    "dearest": 3,
    "all_win": 2,
    "setback": 1,  # No team should find its loss in the largest type.
    "takings": 0,
}
PUPILS_BONUS, NAMED_PENALTY, TOLD_PENALTY = 2, 3, 3


class Story(NamedTuple):
    kind: str
    companies: tuple[str, ...]
    figures: tuple[float, ...]
    told: int = 0  # How many earlier editions had this kind of story.


def edition(history: Sequence[Figures], pupils: Collection[str]) -> list[Story]:
    """The last round's stories, best first. Two front pages in a row never tell the same kind."""
    printed: list[Story] = []
    told: Counter[str] = Counter()
    for number in range(1, len(history) + 1):
        printed = _choose(list(_stories(history[:number])), pupils, printed)
        printed = [story._replace(told=told[story.kind]) for story in printed]
        told.update(story.kind for story in printed)
    return printed


def _choose(stories: list[Story], pupils: Collection[str], last: Sequence[Story]) -> list[Story]:
    """A company that has just been named makes room for one that has not."""
    chosen: list[Story] = []

    def interest(story: Story) -> tuple[bool, int]:
        named = sum(each.companies[:1] == story.companies[:1] for each in (*last[:1], *chosen))
        is_fresh = bool(chosen) or not last or story.kind != last[0].kind
        return is_fresh, (
            INTEREST[story.kind]
            + PUPILS_BONUS * any(key in pupils for key in story.companies)
            - NAMED_PENALTY * named
            - TOLD_PENALTY * any(each.kind == story.kind for each in last)
        )

    while stories and len(chosen) < STORIES:
        chosen.append(max(stories, key=interest))
        stories.remove(chosen[-1])
    return chosen


def _stories(history: Sequence[Figures]) -> Iterator[Story]:
    now = history[-1]
    yield from _of_the_market(history)
    yield from _of_shares(history)
    yield from _of_profits(history)
    prices = _column(now, "price")
    if len(set(prices.values())) == 1:
        yield Story("same_price", (), (max(prices.values()),))
    for kind, sign in ("dearest", 1), ("cheapest", -1):
        if key := _alone_ahead(prices, sign):
            yield Story(kind, (key,), (prices[key], now[key]["market_share"]))
    if len(history) > 1:
        before = _column(history[-2], "price")
        moves = {key: price_move(history[-2][key], now[key]) for key in prices if before[key]}
        for kind, sign in ("price_rise", 1), ("price_cut", -1):
            if (key := _alone_ahead(moves, sign)) and sign * moves[key] >= PRICE_MOVE:
                yield Story(kind, (key,), (before[key], prices[key]))


def price_move(before: Mapping[str, float], now: Mapping[str, float]) -> float:
    """That of the mean price, as far as listed prices confirm it: a new mix also moves a mean."""
    mean = now["price"] / before["price"] - 1
    listed = [
        now[key] / before[key] - 1 for key in now if key.startswith("price_") and key in before
    ]
    if not listed:
        return mean
    return min(mean, fmean(listed), key=abs) if mean * fmean(listed) > 0 else 0


def _of_the_market(history: Sequence[Figures]) -> Iterator[Story]:
    *earlier, takings = [sum(_column(each, "revenue").values()) for each in history[-2:]]
    move = takings / earlier[0] - 1 if earlier and earlier[0] else 0
    if abs(move) >= MARKET_MOVE:
        yield Story("boom" if move > 0 else "slump", (), (takings, abs(move)))
    else:
        yield Story("takings", (), (takings,))
    profits = _column(history[-1], "net_income").values()
    if max(profits) < 0:
        yield Story("all_lose", (), (-sum(profits),))
    elif min(profits) > 0:
        yield Story("all_win", (), (sum(profits),))


def _of_shares(history: Sequence[Figures]) -> Iterator[Story]:
    shares = _column(history[-1], "market_share")
    before = _column(history[-2], "market_share") if len(history) > 1 else {}
    first, second, *_ = sorted(shares, key=lambda key: -shares[key])
    if shares[first] - shares[second] >= CLOSE_RACE:
        is_new = bool(before) and before[first] < max(before.values())
        yield Story("new_leader" if is_new else "leader", (first,), (shares[first],))
    elif shares[second]:
        yield Story("close_race", (first, second), (shares[first], shares[second]))
    gains = {key: shares[key] - share for key, share in before.items()}
    if (key := _alone_ahead(gains)) and gains[key] >= SHARE_MOVE:
        yield Story("surge", (key,), (before[key], shares[key]))


def _of_profits(history: Sequence[Figures]) -> Iterator[Story]:
    now = history[-1]
    *earlier, profits = [_column(each, "net_income") for each in history]
    if (best := _alone_ahead(profits)) and profits[best] > 0:
        biggest = _alone_ahead(_column(now, "revenue"))
        if len(earlier) > 1 and profits[best] > max(max(each.values()) for each in earlier):
            yield Story("record", (best,), (profits[best],))
        elif best == _alone_ahead(_column(now, "price")):
            yield Story("dear_and_rich", (best,), (now[best]["price"], profits[best]))
        elif biggest and biggest != best:
            yield Story("big_not_rich", (best, biggest), (profits[best], profits[biggest]))
        else:
            yield Story("top_profit", (best,), (profits[best],))
    for kind, sign in (("comeback", 1), ("setback", -1)) if earlier else ():
        before = earlier[-1]
        turned = {key: now for key, now in profits.items() if sign * now > 0 > sign * before[key]}
        if key := _alone_ahead(turned, sign):
            yield Story(kind, (key,), (abs(before[key]), abs(profits[key])))


def _column(figures: Figures, fact: str) -> dict[str, float]:
    return {key: facts[fact] for key, facts in figures.items()}


def _alone_ahead(values: Mapping[str, float], sign: int = 1) -> str | None:
    """The company with the highest value, or with `sign` −1 the lowest, unless two tie."""
    best = max((sign * value for value in values.values()), default=0)
    ahead = [key for key, value in values.items() if sign * value == best]
    return ahead[0] if len(ahead) == 1 else None
