"""Which release replays the rounds that an earlier engine played."""

from collections.abc import Iterator

from arena.scenarios.contract import Rules
from arena.scenarios.economy import EconomyRules
from competition.championship.audit.findings import require
from competition.championship.audit.record import Games

# Each earlier engine, oldest first, with the last release that had it.
RELEASES = {"1": "0.1.0"}


def check_engines(games: Games, rules: Rules) -> None:
    known = [*(RELEASES if isinstance(rules, EconomyRules) else ()), rules.version]
    rounds = sorted(games.played_rounds, key=lambda played: played.closed_at)
    for played in rounds:
        require(
            played.engine in known,
            f"Un tour a été joué par le moteur {played.engine}, et celui-ci est le "
            f"{rules.version}. Vérifiez ce fichier avec la version de Business Arena qui l’a "
            "produit.",
        )
    ages = [known.index(played.engine) for played in rounds]
    require(ages == sorted(ages), "Un moteur aurait joué après celui qui l’a remplacé.")


def what_is_left(games: Games, rules: Rules) -> Iterator[str]:
    """The rounds that this engine did not replay, if any, and how to replay them."""
    groups = [group for groups in games.stages for group in groups]
    for engine in sorted({played.engine for played in games.played_rounds} - {rules.version}):
        yield (
            f"Les tours joués par le moteur {engine} ne sont pas rejoués ici\u00a0: la même "
            f"commande les rejoue dans la version {RELEASES[engine]} de Business Arena."
        )
    if any(group[0].engine != group[-1].engine for group in groups):
        yield (
            "Le moteur a changé au cours d’une étape\u00a0: aucune version ne rejoue la fin de "
            "cette étape."
        )
