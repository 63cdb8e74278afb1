"""Arithmetic that keeps its working, so that a correction cannot differ from its answer."""

from collections.abc import Iterable
from dataclasses import dataclass

from common.numbers import MINUS
from pedagogy.exercises.records import Amount, Token, Unit


@dataclass(frozen=True)
class Term:
    value: float
    tokens: tuple[Token, ...]  # Empty for a line that the company does not have.
    is_sum: bool = False

    def __add__(self, other: "Term") -> "Term":
        if not (self.tokens and other.tokens):
            return self if self.tokens else other
        return Term(self.value + other.value, (*self.tokens, "+", *other.tokens), is_sum=True)

    def __sub__(self, other: "Term") -> "Term":
        if not other.tokens:
            return self
        tokens = (*(self.tokens or self._operand), MINUS, *other._operand)
        return Term(self.value - other.value, tokens, is_sum=True)

    def __mul__(self, other: "Term") -> "Term":
        return Term(self.value * other.value, (*self._operand, "×", *other._operand))

    def __truediv__(self, other: "Term") -> "Term":
        return Term(self.value / other.value, (*self._operand, "÷", *other._operand))

    @property
    def _operand(self) -> tuple[Token, ...]:
        return ("(", *self.tokens, ")") if self.is_sum else self.tokens or (Amount(0, "euros"),)


NOTHING = Term(0, ())


def term(value: float, unit: Unit = "euros") -> Term:
    return Term(value, (Amount(value, unit),))


def total(terms: Iterable[Term]) -> Term:
    return sum(terms, NOTHING)
