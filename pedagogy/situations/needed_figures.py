"""Which of a situation's given figures a question turns on, read from their formulas."""

import ast
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from arena.scenarios.formulas import FIELD, FUNCTIONS
from arena.scenarios.situations import Situation


def given_for_causes(situation: Situation, keys: Collection[str]) -> tuple[int, ...]:
    """Places in `situation.given`, for these statements."""
    places: set[int] = set()
    for cause in situation.causes:
        if cause.key in keys:
            quoted = _shown_in(cause.text + situation.cause_question)
            if not unseen(situation, cause.true_if, cause.text + situation.cause_question):
                places.update(_showing(situation, cause.true_if, quoted))
                continue
            needed = _sources([cause.true_if], situation.let, quoted)
            if not _are_given(situation, needed):  # Its evidence says where to look.
                needed |= _sources(_shown_in(cause.why), situation.let, quoted)
            places.update(_places(situation, needed))
    return tuple(sorted(places))


def given_for_figure(situation: Situation, key: str) -> tuple[int, ...]:
    """Places in `situation.given`. All of them if the answer needs a figure derived from them."""
    needed: set[str] = set()
    for figure in situation.figures:
        if figure.key == key:
            quoted = _shown_in(figure.question).union(figure.vary)
            if not unseen(situation, figure.answer, figure.question):
                return _showing(situation, figure.answer, quoted)
            needed |= _sources([figure.answer], situation.let, quoted)
    if _are_given(situation, needed):
        return _places(situation, needed)
    return tuple(range(len(situation.given)))


def unseen(situation: Situation, formula: str, beside: str) -> set[str]:
    """The facts and draws that `formula` needs, and that neither the given figures nor the text
    `beside` it show. A field shows a name only if it is that name alone."""
    shown = _shown_in(beside).union(*(_shown_in(" ".join(line)) for line in situation.given))
    return _sources([formula], situation.let, shown).difference(situation.let)


def _showing(situation: Situation, formula: str, quoted: frozenset[str]) -> tuple[int, ...]:
    """The lines that `formula` reads, and not those that they are themselves worked out from."""
    lines = [_shown_in(" ".join(line)) - quoted for line in situation.given]
    beyond = quoted.union(*lines)
    names = _sources([formula], {k: v for k, v in situation.let.items() if k not in beyond})
    return tuple(place for place, shown in enumerate(lines) if shown & names)


def _told(situation: Situation) -> list[set[str]]:
    return [_sources(_shown_in(value), situation.let) for _label, value in situation.given]


def _are_given(situation: Situation, names: set[str]) -> bool:
    return not names.difference(situation.let, *_told(situation))


def _places(situation: Situation, names: set[str]) -> tuple[int, ...]:
    return tuple(place for place, told in enumerate(_told(situation)) if names & told)


@lru_cache(maxsize=4096)
def _shown_in(text: str) -> frozenset[str]:
    return frozenset(formula.strip() for formula, _sign, _unit in FIELD.findall(text))


def _sources(
    formulas: Iterable[str], definitions: Mapping[str, str], known: Collection[str] = ()
) -> set[str]:
    """Every name that these formulas depend on, short of the `known` ones."""
    found: set[str] = set()
    pending = list(formulas)
    while pending:
        names = _names_in(pending.pop()).difference(found, known)
        found |= names
        pending += [definitions[name] for name in names if name in definitions]
    return found


@lru_cache(maxsize=4096)
def _names_in(formula: str) -> frozenset[str]:
    nodes = ast.walk(ast.parse(formula.strip(), mode="eval"))
    return frozenset(node.id for node in nodes if isinstance(node, ast.Name)).difference(FUNCTIONS)
