"""Each printed calculation, typed into a calculator, gives the result that is printed after it."""

import random
import re
from decimal import Decimal

import pytest
from simpleeval import simple_eval

from common.numbers import parse_number
from pedagogy.toolbox.catalogue import TOOLS
from pedagogy.toolbox.fields import Quantity
from pedagogy.toolbox.tests.using import outcome_of

# Left as in the example: these lists must add up, or be in step with each other.
TIED = ("too_dear", "too_cheap", "chances_a", "chances_b")
SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "/", ",": ".", "^": "**", "\u202f": "", "€": ""})


def calculated(text):
    text = re.sub(r"\b(Or|Unités|h)\b", "", text.translate(SIGNS).replace("\u00a0", " "))
    text = re.sub(r"([\d.]+) %", r"(\1 / 100)", text)
    return simple_eval(re.sub(r"[\d.]+", r"D('\g<0>')", text), functions={"D": Decimal})


def awkward(tool, draw):
    """The example, with each figure moved by up to a fifth and given up to four decimals."""
    typed = {}
    for name, field in tool.fields.items():
        if isinstance(field, Quantity) and field.example and not field.whole and name not in TIED:
            spread = 0.02 if name == "prices" else 0.2
            figures = (float(parse_number(each)) for each in field.example.split(";"))
            moved = (each * draw.uniform(1 - spread, 1 + spread) for each in figures)
            typed[name] = ";".join(f"{x:.{draw.randrange(5)}f}" for x in moved).replace(".", ",")
        elif options := getattr(field, "options", None):
            typed[name] = draw.choice(list(options)) if name[-1] not in "234" else ""
    return typed | {
        "spoilage": "3,125",
        "reputation": "12,345",
        "price": typed.get("price", "1,125"),
    }


@pytest.mark.parametrize("slug", TOOLS)
def test_a_step_keeps_enough_decimals_to_be_true(slug):
    draw, checked = random.Random(slug), 0
    for _ in range(40):
        working = outcome_of(slug, **awkward(TOOLS[slug], draw)).working
        for step in (each for each in (working.steps if working else ()) if each.calculation):
            result = re.sub(r"jour (\d+) sur.*", r"\1", step.result)
            gap = calculated(result) - calculated(step.calculation)
            if "supérieur" in step.formula:
                assert Decimal("-0.001") < gap < 1, step
            else:
                assert abs(gap) <= Decimal("0.00005" if "%" in result else "0.005"), step
            checked += 1
    assert checked >= 30


def test_a_step_takes_no_more_decimals_than_it_needs():
    def threshold(**typed):
        steps = outcome_of("seuil-de-rentabilite", **typed).working.steps
        return " ".join(f"{steps[2].calculation} = {steps[2].result}".split())

    assert threshold() == "62 500 € ÷ 25 % = 250 000 €"
    # 100 ÷ 33,333 % is 300,003, and 100 ÷ 33,33 % would be 300,03.
    assert threshold(revenue=900, variable_costs=600, fixed_costs=100) == "100 € ÷ 33,333 % = 300 €"
