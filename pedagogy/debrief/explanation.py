"""A closed round, explained to its team. Amounts are in cents, and sentences in French."""

from collections.abc import Mapping
from statistics import median_low
from typing import Self

from arena.economy.volumes import lost_to_quota, whole_demand, why_unmet
from arena.engine.inputs.levers import Value
from arena.engine.inputs.schema import Data
from arena.scenarios.analysis import Analysis, Analyst, Attribution, Driver, Played
from arena.scenarios.formulas import Prose
from common.numbers import counted, euros, number
from pedagogy.debrief.watch_points import WatchPoint, watch_points

Figures = Mapping[str, float]

DRAWS = 30
# Under this share of the fixed costs, a difference is not worth a pupil's attention.
NEGLIGIBLE = 0.01

DRIVER_LABELS: Mapping[Driver, str] = {
    "levers": "Vos décisions",
    "position": "Votre situation de départ",
    "rivals": "Les concurrents",
    "market": "Le marché et les événements",
}
_DRIVER_MEANINGS: Mapping[Driver, str] = {
    "levers": "Ce que vous avez changé : prix, volumes, budgets, financement.",
    "position": "L’héritage des tours passés : clientèle, moyens, réserves, dettes, impôt.",
    "rivals": "Ce que leurs offres vous ont pris ou laissé.",
    "market": "Ce qui ne se décide pas : saison, actualité, hasard.",
}
DRIVER_SOURCES: Mapping[Driver, str] = {
    "levers": "de vos décisions",
    "position": "de votre situation de départ",
    "rivals": "des concurrents",
    "market": "du marché et des événements",
}


class Step(Data):
    key: str
    label: Prose
    amount: int
    meaning: Prose


class Waterfall(Data):
    """`start` and the steps sum to `end`, to the cent."""

    start_label: Prose
    start: int
    steps: tuple[Step, ...]
    end_label: Prose
    end: int
    sentence: Prose


class WhatIf(Data):
    played: dict[str, Value]
    best: dict[str, Value]
    net_income: int
    gain: int
    sentences: tuple[Prose, ...]


class Luck(Data):
    draws: tuple[int, ...]  # Sorted.
    actual: int
    median: int
    sentences: tuple[Prose, ...]


class Debrief(Data):
    round_number: int
    happened: tuple[Prose, Prose, Prose]
    gap: Waterfall | None  # From the team's forecast to its result; None with no forecast.
    why: Waterfall
    what_if: WhatIf | None
    luck: Luck | None
    watch: tuple[WatchPoint, ...]

    def in_competition(self) -> Self:
        """What may be shown while a competitive game runs."""
        return self.model_copy(update={"what_if": None, "luck": None})


def debrief(rules: Analyst, played: Played, previous: Played | None, key: str) -> Debrief:
    analysis = rules.analyse(played, key)
    facts, expected = analysis.facts(), analysis.forecast()
    gap = forecast_gap(expected, facts) if expected else None
    return Debrief(
        round_number=played.position.round_number,
        happened=(
            _sales(facts, expected, analysis),
            _result(facts, expected),
            _lesson(facts, gap),
        ),
        gap=gap,
        why=_why(analysis.attribution(previous), is_first=previous is None),
        what_if=_what_if(analysis, played.decisions[key], facts),
        luck=_luck(analysis, facts),
        watch=watch_points(facts),
    )


def result_words(cents: float) -> str:
    return f"un bénéfice de {euros(cents)}" if cents >= 0 else f"une perte de {euros(-cents)}"


def forecast_gap(expected: Figures, actual: Figures) -> Waterfall:
    """Volume is valued at the forecast margin, and price at the actual volume."""

    def change(key: str) -> int:
        return int(actual[key] - expected[key])

    price, volume = 0, change("contribution")
    if expected["sold"]:
        ratio = actual["sold"] / expected["sold"]
        price = round(actual["revenue"] - expected["revenue"] * ratio)
        volume = round(expected["contribution"] * (ratio - 1))
    cost = change("operating_result") - price - volume
    other = change("net_income") - change("operating_result")
    parts = (
        ("volume", "Volume", volume, "des quantités vendues"),
        ("price", "Prix", price, "du prix moyen, commande spéciale comprise"),
        ("cost", "Coûts", cost, "des coûts : achats, incidents, frais"),
        ("other", "Intérêts et impôt", other, "des intérêts et de l’impôt"),
    )
    # Tax only echoes the others, so it leads the sentence only when they are all nil.
    _, _, largest, source = max(parts[:3] if any((price, volume, cost)) else parts, key=_size)
    total = change("net_income")
    sentence = (
        f"L’écart de {euros(total, signed=True)} vient d’abord {source} "
        f"({euros(largest, signed=True)})."
    )
    if not total:
        sentence = "Votre prévision de résultat était exacte."
    elif abs(total) <= NEGLIGIBLE * actual["fixed_costs"]:
        sentence = f"Votre prévision de résultat était juste, à {euros(max(100, abs(total)))} près."
    return Waterfall(
        start_label="Résultat prévu",
        start=int(expected["net_income"]),
        steps=tuple(
            Step(key=key, label=label, amount=amount, meaning=f"L’effet {source}.")
            for key, label, amount, source in parts
        ),
        end_label="Résultat obtenu",
        end=int(actual["net_income"]),
        sentence=sentence,
    )


def _size(part: tuple[str, str, int, str]) -> int:
    return abs(part[2])


def _units(count: float, analysis: Analysis) -> str:
    return counted(count, analysis.units, getattr(analysis, "one_unit", ""))


def _sales(facts: Figures, expected: Figures | None, analysis: Analysis) -> str:
    demand, unmet = facts["demand"], facts["unmet"]
    asked = f"Les clients vous ont demandé {_units(demand, analysis)}"
    if not demand:
        asked = "Aucun client n’a choisi votre offre"
    if expected:
        asked += f", pour une prévision de {number(expected['expected_sales'])}"
    if extra := whole_demand(facts) - demand:
        kind = "en soldes ou " if "trade_margin" in facts else ""
        asked += f", sans compter {number(extra)} de plus {kind}en commande spéciale"
    if unmet:
        return f"{asked} ; {why_unmet(facts)}, vous en avez refusé {number(unmet)}."
    if "idle" in facts:  # A service: what is not sold is lost.
        return f"{asked} ; capacité inemployée : {_units(facts['idle'], analysis)}."
    if stock := facts["stock_units"]:
        return f"{asked} ; il vous reste {_units(stock, analysis)} en stock."
    return f"{asked}, et il ne reste rien en stock."


def _result(facts: Figures, expected: Figures | None) -> str:
    sentence = f"Le tour se solde par {result_words(facts['net_income'])}"
    if expected:
        sentence += f" (vous attendiez {result_words(expected['net_income'])})"
    cash = euros(facts["net_cash"])
    return f"{sentence}, et votre trésorerie nette est de {cash}{rescue_words(facts)}."


def rescue_words(facts: Figures) -> str:
    """A rescue stops the overdraft at its limit, so net cash alone hides the shortfall."""
    imposed = facts.get("forced_factoring", 0) + facts.get("rescue_credit", 0)
    return f", malgré {euros(imposed)} de secours imposés par la banque" if imposed else ""


def _lesson(facts: Figures, gap: Waterfall | None) -> str:
    if not gap:
        return "Sans prévision de ventes, impossible de dire ce qui vous a surpris."
    is_close = abs(gap.end - gap.start) <= NEGLIGIBLE * facts["fixed_costs"]
    if is_close and facts["unmet"] > 0.05 * facts["demand"]:
        limit = "quota" if lost_to_quota(facts) else "capacité" if "idle" in facts else "stock"
        return (
            f"Le résultat est proche de votre prévision, car c’est votre {limit}, "
            "et non la demande, qui a fixé vos ventes."
        )
    return gap.sentence


def _why(attribution: Attribution, *, is_first: bool) -> Waterfall:
    start, parts, end = attribution
    first, second = sorted(parts, key=lambda driver: -abs(parts[driver]))[:2]
    sentence = (
        "Avec le plan suggéré pour tous et un marché sans surprise, vous auriez eu "
        if is_first
        else "Au tour précédent, vous aviez "
    ) + f"{result_words(start)}."
    if abs(parts[first]) < 100:
        sentence += " Rien n’est venu changer ce résultat."
    else:
        sentence += (
            f" La différence est de {euros(end - start, signed=True)}. L’effet le plus fort vient "
            f"{DRIVER_SOURCES[first]} ({euros(parts[first], signed=True)})"
        )
        if abs(parts[second]) >= 100:
            link = "renforcé par" if parts[first] * parts[second] > 0 else "contrarié par"
            sentence += (
                f", {link} celui {DRIVER_SOURCES[second]} ({euros(parts[second], signed=True)})"
            )
        sentence += "."
    return Waterfall(
        start_label="Plan suggéré" if is_first else "Tour précédent",
        start=start,
        steps=tuple(
            Step(key=key, label=label, amount=parts[key], meaning=_DRIVER_MEANINGS[key])
            for key, label in DRIVER_LABELS.items()
        ),
        end_label="Ce tour",
        end=end,
        sentence=sentence,
    )


def _what_if(analysis: Analysis, decision: Mapping[str, Value], facts: Figures) -> WhatIf:
    levers, best = analysis.best_nearby()
    gain = int(best["net_income"] - facts["net_income"])
    if gain <= NEGLIGIBLE * facts["fixed_costs"]:
        sentences = [
            "Parmi les prix, volumes et budgets marketing voisins, "
            "aucun n’aurait fait nettement mieux à ce tour."
        ]
    else:
        production = sum(int(v) for name, v in levers.items() if name.startswith("production"))
        mean = " moyen" if "price" not in levers else ""
        supply = "une commande" if "trade_margin" in facts else "une production"
        volume = "" if "idle" in facts else f", {supply} de {_units(production, analysis)}"
        sentences = [
            f"Avec un prix{mean} de {euros(best['price'], 2)}{volume} "
            f"et {euros(int(levers['marketing']))} de marketing, vous auriez eu "
            f"{result_words(best['net_income'])}, soit {euros(gain)} de mieux.",
            "Ce plan est trouvé après coup, en connaissant la demande et les concurrents. "
            "Il ne vaut que pour ce tour, et ne prépare pas le suivant.",
        ]
    return WhatIf(
        played={name: decision.get(name, 0) for name in levers},
        best=dict(levers),
        net_income=int(best["net_income"]),
        gain=gain,
        sentences=tuple(sentences),
    )


def _luck(analysis: Analysis, facts: Figures) -> Luck:
    draws, actual = sorted(analysis.other_draws(DRAWS)), int(facts["net_income"])
    median, gains = median_low(draws), sum(draw > 0 for draw in draws)
    rerun = f"Nous avons rejoué les mêmes décisions avec {DRAWS} autres tirages du hasard"
    if draws[-1] - draws[0] < 100:
        spread = f"{rerun} : tous donnent {result_words(median)}."
    else:
        share = {0: "aucun n’est", 1: "un seul est", DRAWS: "tous sont"}.get(gains, f"{gains} sont")
        spread = (
            f"{rerun} : le résultat va de {euros(draws[0])} à {euros(draws[-1])}, "
            f"et {share} bénéficiaire{'s' * (gains > 1)}."
        )
    luck = actual - median
    if abs(luck) <= NEGLIGIBLE * facts["fixed_costs"]:
        verdict = "Votre tirage était ordinaire : ce résultat ne doit presque rien à la chance."
    elif luck > 0:
        verdict = f"La chance vous a donné {euros(luck)} de plus qu’un tirage ordinaire."
    else:
        verdict = f"La malchance vous a coûté {euros(-luck)} par rapport à un tirage ordinaire."
    return Luck(draws=tuple(draws), actual=actual, median=median, sentences=(spread, verdict))
