"""The story and the news."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.engine.inputs.parameters import Beat, Economy
from arena.engine.state import Occurrence


class NewsItem(NamedTuple):
    title: str
    text: str
    when: str


def beat_of(economy: Economy, round_number: int) -> Beat:
    return (
        economy.story[round_number - 1] if round_number <= len(economy.story) else economy.open_play
    )


def news_of(economy: Economy, occurrences: Iterable[Occurrence]) -> list[NewsItem]:
    items = []
    for key, first, last in occurrences:
        event = economy.events[key]
        when = (
            _("Tour %(first)s") % {"first": first}
            if first == last
            else _("Tours %(first)s à %(last)s") % {"first": first, "last": last}
        )
        items.append(NewsItem(event.title, event.news, when))
    return items
