"""Formulas as a teacher may write them: arithmetic and conditions, and only so much of it."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from math import prod
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.scenarios.formulas import FIELD, FUNCTIONS
from dashboard.editor.structure.places import FaultError, Place, quoted
from dashboard.editor.structure.wording import UNWRITTEN

LONGEST_FORMULA = 500
DEEPEST = 60  # Operations within operations, through any definitions.
MOST_DRAWS = 200
MOST_STEPS = 250_000  # To pose every situation of a level once, trying every draw.
STEPS_A_DRAW, STEPS_A_FIELD = 20, 5

_ALLOWED = (
    *(ast.Name, ast.Load, ast.Constant, ast.Call, ast.IfExp),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.UnaryOp, ast.USub, ast.Not),
    *(ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.Eq, ast.NotEq),
    *(ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


class Written(NamedTuple):
    place: Place
    names: list[str]
    steps: int
    depth: int


def check_formulas(root: Place) -> None:
    steps: Counter[int] = Counter()
    for situation in root.child("situations").children():
        first, last = situation.value.get("from_level"), situation.value.get("to_level")
        levels = range(first or 1, (last or len(root.value["levels"])) + 1)
        steps.update(dict.fromkeys(levels, _steps_to_pose(situation)))
        if max(steps.values(), default=0) > MOST_STEPS:
            raise FaultError(situation, _("les situations demandent trop de calculs : allégez-les"))


def facts_used(root: Place) -> Iterator[tuple[Place, str]]:
    """The names that situations expect the game to give them."""
    for situation in root.child("situations").children():
        for place, definitions in _scopes(situation):
            for formula in _formulas(place):
                yield from ((formula.place, n) for n in formula.names if n not in definitions)


def names_in(group: Place) -> set[str]:
    return {name for formula in _formulas(group) for name in formula.names}


def check_facts(root: Place, known: Collection[str]) -> None:
    for place, name in facts_used(root):
        if name not in known and name != UNWRITTEN:
            raise FaultError(
                place, _("le jeu ne connaît aucun chiffre nommé %(name)s") % {"name": quoted(name)}
            )


def _scopes(situation: Place) -> Iterator[tuple[Place, Mapping[str, list[Written]]]]:
    """Each part of a situation, with what each name that it may use can stand for."""
    fixed = _definitions(situation.child("let"))
    shared = fixed | _definitions(situation.child("vary"))
    for part in situation.children():
        if part.path[-1] != "figures":
            yield part, fixed if part.path[-1] == "when" else shared
            continue
        for figure in part.children():
            own = _definitions(figure.child("vary"))
            yield figure, shared | own | {"answer": _formulas(figure.child("answer"))}


def _definitions(group: Place) -> dict[str, list[Written]]:
    return {str(each.path[-1]): _formulas(each) for each in group.children()}


def _steps_to_pose(situation: Place) -> int:
    total = 0
    for place, definitions in _scopes(situation):
        draws = 1
        if place.pattern.endswith("figures.*"):
            draws = prod(len(each.value) for each in place.child("vary").children())
        if draws > MOST_DRAWS:
            cause = _("ces valeurs donnent plus de %(most_draws)s combinaisons") % {
                "most_draws": MOST_DRAWS
            }
            raise FaultError(place.child("vary"), cause)
        unfolding = _Unfolding(definitions)
        once = sum(unfolding.of(formula)[0] for formula in _formulas(place))
        total += draws * (once + STEPS_A_DRAW)
    return total


class _Unfolding:
    """The steps and depth of a formula, once its names give way to their definitions."""

    def __init__(self, definitions: Mapping[str, list[Written]]) -> None:
        self._definitions = definitions
        self._done: dict[str, tuple[int, int]] = {}

    def of(self, formula: Written, within: tuple[str, ...] = ()) -> tuple[int, int]:
        steps, depth = formula.steps, 0
        for name in formula.names:
            if name in within:
                raise FaultError(
                    formula.place,
                    _("%(name)s se calcule à partir de lui-même") % {"name": quoted(name)},
                )
            if name in self._definitions and name not in self._done:
                each = [self.of(one, (*within, name)) for one in self._definitions[name]]
                self._done[name] = max(s for s, __ in each), max(d for __, d in each)
            more, deeper = self._done.get(name, (0, 0))
            steps, depth = steps + more, max(depth, deeper)
        if formula.depth + depth > DEEPEST:
            raise FaultError(formula.place, _("cette formule emboîte trop de calculs"))
        return steps, formula.depth + depth


def _formulas(group: Place) -> list[Written]:
    found = []
    for place in group.walk():
        if place.shape.kind == "formula":
            found.append(_read(place, place.value))
        elif place.shape.kind == "template":
            if re.search("[{}]", FIELD.sub("", place.value)):
                cause = _("les accolades vont par deux, autour d’un chiffre : {revenue:euros}")
                raise FaultError(place, cause)
            found += [_read(place, formula) for formula, *__ in FIELD.findall(place.value)]
            setting = 1 + len(place.value) // 20 + STEPS_A_FIELD * place.value.count("{")
            found.append(Written(place, [], setting, 0))
    return found


def _read(place: Place, formula: str) -> Written:
    if len(formula) > LONGEST_FORMULA:
        raise FaultError(
            place,
            _("une formule fait %(longest_formula)s caractères au plus")
            % {"longest_formula": LONGEST_FORMULA},
        )
    try:
        if "\\" in formula:  # An escape could spell a character that no text may hold.
            raise SyntaxError
        with warnings.catch_warnings(action="error"):
            level: list[ast.AST] = [ast.parse(formula.strip(), mode="eval").body]
    except (SyntaxError, MemoryError, RecursionError):
        raise FaultError(
            place, _("%(formula)s ne se lit pas comme une formule") % {"formula": quoted(formula)}
        ) from None
    names, steps, depth = [], 0, 0
    while level:
        for node in level:
            if not _is_allowed(node):
                functions = ", ".join(FUNCTIONS)
                raise FaultError(
                    place,
                    _(
                        "%(formula)s sort de ce qu’une formule permet : nombres (avec un point "
                        "décimal), + - * /, comparaisons, and, or, not, if… else, %(functions)s"
                    )
                    % {"formula": quoted(formula), "functions": functions},
                )
        names += [node.id for node in level if isinstance(node, ast.Name)]
        steps, depth = steps + sum(isinstance(node, ast.expr) for node in level), depth + 1
        level = [child for node in level for child in _operands(node)]
    return Written(place, names, steps, depth)


def _operands(node: ast.AST) -> list[ast.AST]:
    return list(node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node))


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value=value):
            return isinstance(value, str) or (isinstance(value, int | float) and value < 1e12)
        case ast.Name(id=name):
            return name not in FUNCTIONS
        case ast.Call(func=ast.Name(id="round"), args=[_, digits], keywords=[]):
            # Rounding to a huge number of digits would never end.
            size = digits.operand if isinstance(digits, ast.UnaryOp) else digits
            return isinstance(size, ast.Constant) and size.value in range(10)
        case ast.Call(func=ast.Name(id="min" | "max"), args=[_]):
            return False  # It would run through a text, letter by letter.
        case ast.Call(func=function, keywords=keywords):
            return isinstance(function, ast.Name) and function.id in FUNCTIONS and not keywords
    return isinstance(node, _ALLOWED)
