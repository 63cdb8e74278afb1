"""Conditions, formulas and texts written as data, read against a team's facts.

A text holds fields such as `{revenue:euros}`, `{sold - prev_sold:+count}` or
`{'gagné' if net_income > 0 else 'perdu'}`. Amounts are in cents and rates are fractions.
"""

import ast
import math
import re
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any, Self

from django.utils.translation import gettext
from pydantic import AfterValidator
from simpleeval import InvalidExpression, SimpleEval

from arena.scenarios.grammar import grammar_of
from common import numbers
from common.languages import language
from common.wording import counted

Facts = Mapping[str, float | str]

FIELD = re.compile(r"\{([^{}]+?)(?::(\+?)([a-z]+))?\}")
_AGREEMENT = re.compile(r"\w+ [<>=!]+ [12]")  # Each language makes its plurals in its own way.
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_NIL_DECIMAL = re.compile(r"[.,]0(?!\d)")
_UNITS = {"euros", "price", "percent", "index", "count", "number", "ratio", "units", "days"}
LARGEST_NUMBER = 1e18
LONGEST_TEXT = 1000


class UnknownError(LookupError):
    """The formula has no meaning for this team: a fact is missing, or it cannot be worked out."""


def rough(value: float) -> float:
    """Two significant digits, as a person would put it."""
    return float(f"{value:.2g}")


def annuity(rate: float, years: float) -> float:
    """What one euro a year is worth today."""
    return (1 - math.pow(1 + rate, -years)) / rate


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "annuity": annuity,
    "ceil": math.ceil,
    "in_euros": numbers.euros,
    "max": max,
    "min": min,
    "rough": rough,
    "round": round,
}


def typeset(text: str) -> str:
    """Sets the no-break spaces of the reader's language, so that authors need not type them."""
    return grammar_of(language()).typeset(text.strip())


def written(
    value: float, unit: str, *, signed: bool = False, noun: str = "", singular: str = ""
) -> str:
    match unit:
        case "percent":
            return _NIL_DECIMAL.sub("", numbers.percent(value, signed=signed))
        case "ratio":
            return numbers.number(value, 2, signed=signed)
        case "units" if noun:
            singular = singular or grammar_of(language()).singular_of(noun)
            return counted(value, singular, noun, signed=signed)
        case "units":
            return counted(value, "unité", "unités", signed=signed)
        case "days":
            return counted(value, "jour", "jours", signed=signed)
    return numbers.quantity(value, unit, signed=signed)


class _Names(dict[str, Any]):
    def __init__(self, look_up: Callable[[str], Any]) -> None:
        self.look_up = look_up

    def __missing__(self, name: str) -> Any:
        self[name] = value = self.look_up(name)
        return value


class Scope:
    """Facts, and `definitions` that are worked out from them when first needed."""

    def __init__(self, facts: Facts, definitions: Mapping[str, str] | None = None) -> None:
        self._facts, self._definitions = facts, definitions or {}
        self._names = _Names(self._look_up)
        self.noun = str(facts.get("units", gettext("unités")))  # What the company sells.
        self._singular = str(facts.get("one_unit", ""))

    def _look_up(self, name: str) -> Any:
        if name in self._definitions:
            return self.value(self._definitions[name])
        if name in self._facts:
            return self._facts[name]
        raise UnknownError(name)

    def given(self, definitions: Mapping[str, str]) -> Self:
        return type(self)(self._facts, {**self._definitions, **definitions})

    def value(self, formula: str) -> Any:
        try:
            value = _evaluate(formula, self._names)
        except (ArithmeticError, TypeError, ValueError, InvalidExpression):
            raise UnknownError(formula) from None
        # Teachers write formulas too, and no result of theirs may break the page that shows it.
        fits = len(value) <= LONGEST_TEXT if isinstance(value, str) else abs(value) < LARGEST_NUMBER
        if not fits:
            raise UnknownError(formula)
        return value

    def number(self, formula: str) -> float:
        value = self.value(formula)
        if isinstance(value, str):
            raise UnknownError(formula)
        return float(value)

    def holds(self, condition: str) -> bool:
        """A condition with no meaning for this team does not hold."""
        try:
            return bool(self.value(condition))
        except UnknownError:
            return False

    def text(self, template: str) -> str:
        return typeset(FIELD.sub(self._fill, template))

    def _fill(self, field: re.Match[str]) -> str:
        formula, sign, unit = field.groups()
        if not unit:
            return str(self.value(formula))
        return self.written(self.number(formula), unit, signed=bool(sign))

    def written(self, value: float, unit: str, *, signed: bool = False) -> str:
        return written(value, unit, signed=signed, noun=self.noun, singular=self._singular)

    def unsigned(self, template: str, units: Collection[str]) -> Iterator[tuple[str, float]]:
        """The fields in these units that do not ask for a sign, with their values."""
        for formula, sign, unit in _fields(template):
            if unit in units and not sign:
                yield formula, self.number(formula)


class Rehearsal(Scope):
    """Finds out whether texts could be written, and spares the writing."""

    def text(self, template: str) -> str:
        for formula, _, unit in _fields(template):
            read = self.number if unit else self.value
            read(formula)
        return template


class _Evaluators(threading.local):
    """One for each thread: making one costs more than most formulas."""

    def __init__(self) -> None:
        self.own = SimpleEval(functions=FUNCTIONS)


_evaluators = _Evaluators()


def _evaluate(formula: str, names: _Names) -> Any:
    tree = _parsed(formula)
    if isinstance(tree, ast.Name):
        return names[tree.id]
    if isinstance(tree, ast.Constant):
        return tree.value
    evaluator = _evaluators.own
    outer, evaluator.names = evaluator.names, names
    try:
        return evaluator.eval(formula, tree)
    finally:
        evaluator.names = outer


@lru_cache(maxsize=20_000)
def _fields(template: str) -> list[tuple[str, str, str]]:
    return FIELD.findall(template)


@lru_cache(maxsize=20_000)
def _parsed(formula: str) -> ast.expr:
    return ast.parse(formula.strip(), mode="eval").body


def is_difference(formula: str) -> bool:
    tree = _parsed(formula)
    return isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Sub)


def differing_fields(text: str, translation: str) -> list[str]:
    """What only one of the two shows, reads or tests. A malformed field is a `ValueError`."""
    if text.count("{}") != translation.count("{}"):  # Filled by position.
        return ["{}"]
    one, other = (_check_template(each.replace("{}", "")) for each in (text, translation))
    return sorted({*_uses(one)} ^ {*_uses(other)})


def words_in(formula: str) -> list[str]:
    return _QUOTED.findall(formula)


def is_same_formula(formula: str, translation: str) -> bool:
    """But for the phrases that it quotes. A single word may be a key, as `'resale'` is."""

    def skeleton(text: str) -> str:
        return _QUOTED.sub(lambda words: "''" if " " in words[0] else words[0], text)

    return skeleton(formula) == skeleton(translation)


def _uses(template: str) -> Iterator[str]:
    for formula, sign, unit in _fields(template):
        tree = _parsed(formula)
        if unit:
            yield f"{ast.unparse(tree)}:{sign}{unit}"
        for node in ast.walk(tree):
            if isinstance(node, ast.Name):
                yield node.id.removeprefix("of_")  # A name, with the preposition that it takes.
            elif isinstance(node, ast.Call | ast.BinOp) and not unit and not _has_words(node):
                yield ast.unparse(node)
            elif isinstance(node, ast.IfExp) and not _AGREEMENT.fullmatch(ast.unparse(node.test)):
                yield f"if {ast.unparse(node.test)}"


def _has_words(tree: ast.AST) -> bool:
    return any(isinstance(getattr(node, "value", None), str) for node in ast.walk(tree))


def _check_formula(formula: str) -> str:
    try:
        _parsed(formula)
    except SyntaxError as error:
        raise ValueError(f"{formula!r} is not a formula: {error.msg}") from None
    return formula


def _check_template(template: str) -> str:
    for formula, _, unit in _fields(template):
        _check_formula(formula)
        if unit and unit not in _UNITS:
            raise ValueError(f"unknown unit {unit!r}")
    if re.search("[{}]", FIELD.sub("", template)):
        raise ValueError("a brace is not closed")
    return template


Formula = Annotated[str, AfterValidator(_check_formula)]
Template = Annotated[str, AfterValidator(_check_template)]
Prose = Annotated[str, AfterValidator(typeset)]
