"""An exercise while it is being made."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from random import Random

from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.statements import Figure
from common.numbers import rounded_euros, rounded_parts
from pedagogy.exercises.books import RoundBooks
from pedagogy.exercises.records import Amount, Blank, Pick, Plane, Row, Supposition, Unit
from pedagogy.exercises.terms import NOTHING, Term, term

TOLERANCES: Mapping[Unit, float] = {"euros": 2, "price": 0.02, "percent": 0.002, "count": 1}
ROUGH_TOLERANCE = 0.01  # Of an answer that a pupil may reach through a rounded rate.
SMALLEST_BASE = 2_000  # In euros. Any less, and a supposed amount could pass for a rounding.


class UnfitBooksError(Exception):
    """These books make no sense of this exercise: nothing was sold, for instance."""


def require(condition: object) -> None:
    if not condition:
        raise UnfitBooksError


class Draft:
    def __init__(
        self,
        books: RoundBooks,
        seed: str,
        *,
        supposes: bool,
        is_long: bool,
        misled_at: str = "",
    ) -> None:
        """The blank named by `misled_at` takes its slip, and the later ones follow from that."""
        self.books, self.random = books, Random(seed)
        self.supposes, self.is_long, self._misled_at = supposes, is_long, misled_at
        self.rows: list[Row] = []
        self.suppositions: list[Supposition] = []
        self.picks: list[Pick] = []
        self.blanks: list[Blank] = []
        self.slips: dict[str, str] = {}  # By blank.
        self.plane: Plane | None = None

    def cents(self, figure: Figure) -> Cents:
        return figure.amount(self.books.accounts)

    def read(self, *figures: Figure) -> list[Term]:
        """In whole euros, which add up to the books' own rounded total."""
        debits = [figure.sign * self.cents(figure) for figure in figures]
        rounded = rounded_parts(debits, rounded_euros(sum(debits)))
        return [
            term(figure.sign * cents // 100) if cents else NOTHING
            for figure, cents in zip(figures, rounded, strict=True)
        ]

    def show(self, *figures: Figure) -> list[Term]:
        return [self.give(f.key, t) for f, t in zip(figures, self.read(*figures), strict=True)]

    def give(self, key: str, given: Term, unit: Unit = "euros") -> Term:
        if given.tokens:
            self.rows.append(Row(key=key, amount=Amount(given.value, unit)))
        return given

    def some(self, base: float, least: float = 0.05, most: float = 0.4) -> Term:
        """A share of `base`, to three digits."""
        euros = max(abs(base), SMALLEST_BASE) * self.random.uniform(least, most)
        return term(int(round(euros, min(0, 2 - floor(log10(euros))))))

    def suppose(self, key: str, base: float, least: float = 0.05, most: float = 0.4) -> Term:
        if not self.supposes:
            return NOTHING
        amount = self.some(base, least, most)
        self.assume(key, amount=Amount(amount.value, "euros"))
        return amount

    def assume(self, key: str, **amounts: Amount) -> None:
        self.suppositions.append(Supposition(key=key, amounts=amounts))

    def ask(
        self,
        key: str,
        answer: Term,
        unit: Unit = "euros",
        *,
        is_rough: bool = False,
        slips: Mapping[str, Term] | None = None,
    ) -> Term:
        """Gives the answer, for later blanks to build on. One with no line at all is not asked."""
        if not answer.tokens:
            return answer
        tolerance = max(TOLERANCES[unit], is_rough * ROUGH_TOLERANCE * abs(answer.value))
        plain = sorted(
            name
            for name, slip in (slips or {}).items()
            if abs(slip.value - answer.value) > 3 * tolerance
        )
        if slips and plain:
            self.slips[key] = self.random.choice(plain)
            if key == self._misled_at:
                answer = slips[self.slips[key]]
        return self.blank(key, answer, unit, tolerance)

    def blank(self, key: str, answer: Term, unit: Unit, tolerance: float) -> Term:
        # A break-even point is only reached by the next whole sale.
        exact = round(answer.value, 9)
        value = whole(exact) if unit == "euros" else ceil(exact) if unit == "count" else exact
        self.blanks.append(
            Blank(key=key, answer=Amount(value, unit), tolerance=tolerance, working=answer.tokens)
        )
        return term(value, unit)

    def sort(self, piles: Mapping[str, Sequence[tuple[str, Term]]]) -> None:
        options = tuple(Row(key=pile) for pile in piles)
        self.picks = [
            Pick(subject=Row(key=key, amount=Amount(item.value, "euros")), options=options, right=n)
            for n, pile in enumerate(piles.values())
            for key, item in pile
            if item.tokens
        ]
        self.random.shuffle(self.picks)
