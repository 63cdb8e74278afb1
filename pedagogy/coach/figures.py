"""A team's figures, as sentences."""

from arena.engine.accounting.statements import STATEMENTS
from arena.scenarios.formulas import Scope
from arena.words.statements import caption
from common.numbers import euros
from common.wording import all_of
from pedagogy.coach.setting import Setting
from pedagogy.coach.vocabulary import Term, say

_CHARGES = [
    line
    for section in STATEMENTS[0].sections
    for line in section.figures
    if section.key == "charges" and not line.emphasis
]


def value_of(term: Term, setting: Setting, number: int) -> float | None:
    if line := term.line:
        is_known = number in setting.books and (number or line.basis == "balances")
        return line.amount(setting.books[number]) if is_known else None
    facts = setting.facts if number == setting.last_round else setting.closes.get(number, {})
    value = facts.get(term.fact)
    return None if isinstance(value, str) else value


def as_typed(term: Term, setting: Setting) -> float:
    """The latest value, in euros and not cents, and 12.5 for 12.5 %."""
    scale = {"euros": 0.01, "price": 0.01, "percent": 100}.get(term.unit, 1)
    return scale * (value_of(term, setting, setting.last_round) or 0)


def figure_sentence(term: Term, setting: Setting, number: int) -> str:
    if (value := value_of(term, setting, number)) is None:
        return ""
    is_reported = term.line or term.fact in setting.closes.get(number, {})
    wording = "today" if not is_reported and number else "in_round" if number else "at_opening"
    return say(wording, name=term.name, round=number, value=_written(term, value, setting))


def earlier_sentence(term: Term, setting: Setting, number: int) -> str:
    if not number or (value := value_of(term, setting, number - 1)) is None:
        return ""
    wording = "before" if number > 1 else "before_any"
    return say(wording, round=number - 1, value=_written(term, value, setting))


def total_sentence(term: Term, setting: Setting) -> str:
    adds_up = term.line.basis == "movements" if term.line else term.adds_up
    if not adds_up or not setting.closes:
        return ""
    total = sum(value_of(term, setting, number) or 0 for number in setting.closes)
    return say("total", name=term.name, value=_written(term, total, setting))


def largest_charges(setting: Setting, number: int) -> str:
    if not number or number not in setting.books:
        return ""
    books = setting.books[number]
    largest = sorted(_CHARGES, key=lambda line: -line.amount(books))[:3]
    charges = all_of([f"{caption(line)} ({euros(line.amount(books))})" for line in largest])
    return say("largest_charges", round=number, charges=charges)


def _written(term: Term, value: float, setting: Setting) -> str:
    return Scope(setting.facts).written(value, term.unit)
