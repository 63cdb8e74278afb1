"""A study is worth what its reader does with it. A strong bot reads those of the market and of
prices. For the other levers here, a player is given one blind spot, which the lever cures."""

from collections.abc import Callable
from math import inf

from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Value
from arena.engine.inputs.markets import joined
from arena.engine.market.customers import season
from arena.scenarios.calibration.games import View
from arena.scenarios.calibration.players import suggested

PEAK_SEASON = 2
OVERORDER = 1.6
MACHINE_ROUND = 2
PATIENCE = 6  # The longest payback, in quarters, for which a machine is bought.


def _finding(view: View, study: str, subject: str, figure: str) -> float | None:
    return view.outlook.company.findings.get(study, {}).get(subject, {}).get(figure)


def overorder(view: View) -> dict[str, Value]:
    """It orders far too much for a peak. A markdown is the cure, as a study is for the others."""
    setup, plan = view.setup, suggested(view)
    names = {
        setup.name_of("production", segment.product)
        for segment in setup.economy.segments.values()
        if season(segment, view.round_number) >= PEAK_SEASON
    }
    return {name: whole(int(plan[name]) * OVERORDER) for name in names}


def abandoning(view: View, product: str) -> dict[str, Value]:
    """It stops making a product, and never thinks of taking it off the catalogue."""
    levers = ("production", "performance", "convenience", "withdraw")
    return {view.setup.name_of(key, product): 0 for key in levers}


def _stock_up(view: View) -> dict[str, Value]:
    """It starts with more goods than its cash can pay for."""
    if view.round_number > 1:
        return {}
    plan = suggested(view)
    orders = [each.name for each in view.setup.open_controls if each.key == "production"]
    return {name: whole(int(plan[name]) * OVERORDER) for name in orders}


def _rivals(view: View) -> dict[str, Value]:
    """It does not advertise, until it learns what its rivals spend."""
    budget = _finding(view, "study_rivals", "rivals", "budget")
    name = joined("marketing", view.setup.home)
    return {name: view.last.get(name, 0) if budget is None else whole(budget)}


def _investment(view: View) -> dict[str, Value]:
    """It takes the machine on offer and hires for it, unless a study shows no quick payback."""
    payback = _finding(view, "study_investment", "machine", "payback") or inf
    economy = view.setup.economy
    warned = "study_investment" in view.outlook.company.findings and payback > PATIENCE
    if view.round_number == economy.events["machine_offer"].round and not warned:
        return {"machines": 1, "hiring": economy.workshop.machine.capacity // economy.staff.output}
    return {"machines": 0, "hiring": 0}


def _unstaffed_machine(view: View) -> dict[str, Value]:
    """It fills its workshop and buys a machine, but never thinks of the people to run it."""
    setup = view.setup
    if "machines" not in setup.open_names:
        return {}
    return _full_workshop(view) | {"machines": int(view.round_number == MACHINE_ROUND), "hiring": 0}


def _full_workshop(view: View) -> dict[str, Value]:
    """It keeps the suggested price, however many customers it turns away."""
    return {name: x for name, x in suggested(view).items() if name.split(".")[0] == "price"}


READERS: dict[str, Callable[[View], dict[str, Value]]] = {
    "study_rivals": _rivals,
    "study_investment": _investment,
    "hiring": _unstaffed_machine,
    "machines": _full_workshop,
    "markdown": overorder,
    "borrowing": _stock_up,
}
