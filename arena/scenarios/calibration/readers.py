"""A study is worth what its reader does with it. Each of these has one blind spot that it cures."""

from collections.abc import Callable

from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Value
from arena.engine.market.customers import season
from arena.scenarios.calibration.games import View
from arena.scenarios.calibration.players import suggested

PEAK_SEASON = 2
OVERORDER = 1.6
PATIENCE = 6  # The longest payback, in quarters, for which a machine is bought.


def _findings(view: View, study: str, label: str, product: str | None = None) -> list[float]:
    segments = view.setup.economy.segments.values()
    subjects = {each.name for each in segments if each.product == product}
    return [
        each.value
        for each in view.studies.get(study, [])
        if each.label == label and (not product or each.subject in subjects)
    ]


def _market(view: View) -> dict[str, Value]:
    """It expects last round's demand again, unless the study says how the market will move."""
    setup, changes = view.setup, dict[str, Value]()
    for key, stock in view.outlook.company.stock.items():
        last = _findings(view, "study_market", "Marché potentiel du tour écoulé", key)
        coming = _findings(view, "study_market", "Marché potentiel du tour suivant", key)
        mine = _findings(view, "study_market", "Demande qui vous a été adressée", key)
        if last:
            expected = whole(sum(mine) * sum(coming) / sum(last))
        elif view.last:
            expected = int(view.last[setup.name_of("expected_sales", key)])
        else:
            continue
        changes[setup.name_of("expected_sales", key)] = expected
        if setup.economy.holds_stock:
            changes[setup.name_of("production", key)] = max(0, expected - stock.units)
    return changes


def _prices(view: View) -> dict[str, Value]:
    """It asks a round price, until it learns that this is a threshold."""
    economy = view.setup.economy
    thresholds = [
        (
            abs(each.price - economy.products[segment.product].suggested_price),
            each.price,
            segment.product,
        )
        for segment in economy.segments.values()
        for each in segment.thresholds
    ]
    if not thresholds:
        return {}
    _, price, product = min(thresholds)
    name = view.setup.name_of("price", product)
    known = price in _findings(view, "study_prices", "Seuil psychologique")
    return {name: price - 10 if known else view.last.get(name, price)}


def overorder(view: View) -> dict[str, Value]:
    """It orders far too much for a peak. A markdown is the cure, as a study is for the others."""
    setup, plan = view.setup, suggested(view)
    names = {
        setup.name_of("production", segment.product)
        for segment in setup.economy.segments.values()
        if season(segment, view.round_number) >= PEAK_SEASON
    }
    return {name: whole(int(plan[name]) * OVERORDER) for name in names}


def _rivals(view: View) -> dict[str, Value]:
    """It does not advertise, until it learns what its rivals spend."""
    budgets = _findings(view, "study_rivals", "Budget marketing")
    return {"marketing": whole(budgets[-1]) if budgets else view.last.get("marketing", 0)}


def _investment(view: View) -> dict[str, Value]:
    """It takes the machine on offer and hires for it, unless a study shows no quick payback."""
    paybacks = _findings(view, "study_investment", "Délai de récupération, en trimestres")
    economy = view.setup.economy
    warned = "study_investment" in view.studies and not (paybacks and paybacks[0] <= PATIENCE)
    if view.round_number == economy.events["machine_offer"].round and not warned:
        return {"machines": 1, "hiring": economy.workshop.machine.capacity // economy.staff.output}
    return {"machines": 0, "hiring": 0}


READERS: dict[str, Callable[[View], dict[str, Value]]] = {
    "study_market": _market,
    "study_prices": _prices,
    "study_rivals": _rivals,
    "study_investment": _investment,
    "markdown": overorder,
}
