"""Which release replays the rounds that an earlier engine played."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from arena.scenarios.contract import Rules
from arena.scenarios.economy import on_engine
from competition.championship.audit.findings import require
from competition.championship.audit.record import Games

# Each earlier engine, oldest first, with the last release that had it, if any did.
RELEASES = {"1": "0.1.0", "2": ""}


def check_engines(games: Games, rules: Rules) -> None:
    known = [*(RELEASES if on_engine(rules) else ()), rules.version]
    rounds = sorted(games.played_rounds, key=lambda played: played.closed_at)
    for played in rounds:
        require(
            played.engine in known,
            _(
                "Un tour a été joué par le moteur %(engine)s, et celui-ci est le %(version)s. "
                "Vérifiez ce fichier avec la version de Business Arena qui l’a produit."
            )
            % {"engine": played.engine, "version": rules.version},
        )
    ages = [known.index(played.engine) for played in rounds]
    require(ages == sorted(ages), _("Un moteur aurait joué après celui qui l’a remplacé."))


def what_is_left(games: Games, rules: Rules) -> Iterator[str]:
    """The rounds that this engine did not replay, if any, and how to replay them."""
    groups = [group for groups in games.stages for group in groups]
    for engine in sorted({played.engine for played in games.played_rounds} - {rules.version}):
        if not RELEASES[engine]:
            yield _(
                "Les tours joués par le moteur %(engine)s ne sont pas rejoués\u00a0: aucune "
                "version publiée de Business Arena ne le contient."
            ) % {"engine": engine}
            continue
        yield (
            _(
                "Les tours joués par le moteur %(engine)s ne sont pas rejoués ici\u00a0: la même "
                "commande les rejoue dans la version %(releases)s de Business Arena."
            )
            % {"engine": engine, "releases": RELEASES[engine]}
        )
    if any(group[0].engine != group[-1].engine for group in groups):
        yield (
            _(
                "Le moteur a changé au cours d’une étape\u00a0: aucune version ne rejoue la fin de "
                "cette étape."
            )
        )
