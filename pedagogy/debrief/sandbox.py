"""A closed round replayed with another decision. Nothing is stored or scored."""

from arena.economy.volumes import whole_demand
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.schema import Data
from arena.scenarios.analysis import Analyst, Played
from arena.scenarios.formulas import Prose
from common.numbers import euros
from pedagogy.debrief.explanation import result_words

_ROWS = (
    ("demand", "Demande reçue", "count"),
    ("sold", "Ventes", "count"),
    ("unmet", "Demande non servie", "count"),
    ("scrapped", "Rebuts", "count"),
    ("stock_units", "Stock final", "count"),
    ("idle", "Capacité inemployée", "count"),
    ("revenue", "Chiffre d’affaires", "euros"),
    ("operating_result", "Résultat d’exploitation", "euros"),
    ("net_income", "Résultat net", "euros"),
    ("bfr", "Besoin en fonds de roulement", "euros"),
    ("net_cash", "Trésorerie nette", "euros"),
)


class Row(Data):
    key: str
    label: str
    unit: str  # For `common.numbers.quantity`.
    played: int
    replayed: int


class Replay(Data):
    rows: tuple[Row, ...]
    sentence: Prose


def sandbox(rules: Analyst, played: Played, key: str, changes: Decision) -> Replay:
    """`changes` overrides the levers that it names. Rivals and luck stay as they were."""
    analysis = rules.analyse(played, key)
    before, after = (
        {**facts, "demand": whole_demand(facts)}
        for facts in (analysis.facts(), analysis.replay(changes))
    )
    gain, cash = (after[name] - before[name] for name in ("net_income", "net_cash"))
    sentence = f"Vous auriez eu {result_words(after['net_income'])}"
    if abs(gain) >= 50:
        sentence += f", soit {euros(abs(gain))} de résultat en {'plus' if gain > 0 else 'moins'}"
    else:
        sentence += ", comme dans la partie"
    if abs(cash) >= 50:
        sentence += f", avec {euros(abs(cash))} de trésorerie en {'plus' if cash > 0 else 'moins'}"
    hidden = "stock_units" if "idle" in before else "idle"
    rows = tuple(
        Row(key=name, label=label, unit=unit, played=int(before[name]), replayed=int(after[name]))
        for name, label, unit in _ROWS
        if name != hidden and (name != "scrapped" or before[name] or after[name])
    )
    return Replay(rows=rows, sentence=f"{sentence}.")
