"""A study is worth what its reader does with it. Each of these has one blind spot that it cures."""

from collections.abc import Callable

from arena.engine.levers import Value
from arena.engine.money import whole
from arena.scenarios.nova.calibration.games import View

ROUND_PRICE = 6000
PATIENCE = 6  # The longest payback, in quarters, for which a machine is bought.


def _findings(view: View, study: str, label: str) -> list[float]:
    return [each.value for each in view.studies.get(study, []) if each.label == label]


def _market(view: View) -> dict[str, Value]:
    """It expects last round's demand again, unless the study says how the market will move."""
    last = _findings(view, "study_market", "Marché potentiel du tour écoulé")
    coming = _findings(view, "study_market", "Marché potentiel du tour suivant")
    mine = _findings(view, "study_market", "Demande qui vous a été adressée")
    if last:
        expected = whole(sum(mine) * sum(coming) / sum(last))
    elif view.last:
        expected = int(view.last["expected_sales"])
    else:
        return {}
    stock = view.outlook.company.stock["speaker"].units
    return {"expected_sales": expected, "production": max(0, expected - stock)}


def _prices(view: View) -> dict[str, Value]:
    """It asks a round price, until it learns that this is a threshold."""
    known = ROUND_PRICE in _findings(view, "study_prices", "Seuil psychologique")
    return {"price": ROUND_PRICE - 10 if known else view.last.get("price", ROUND_PRICE)}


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
}
