"""The other companies, as a team may know them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.economy.company.newspaper import Figures
from arena.models import Team
from common.faces import Look


class RivalBoss(NamedTuple):
    name: str
    look: Look


# One for each bot that a game can have.
BOSSES = (
    RivalBoss("Inès Valmont", "feminine"),
    RivalBoss("Karim Delorme", "masculine"),
    RivalBoss("Solène Akakpo", "feminine"),
    RivalBoss("Victor Lang", "masculine"),
    RivalBoss("Maya Ferrand", "feminine"),
    RivalBoss("Bruno Castel", "masculine"),
    RivalBoss("Alix Moreno", ""),
)
# By the start of a temperament's key.
MOTIVES = {
    "balanced": _("Mes parents ont fondé cette maison. Je veux la transmettre en bonne santé."),
    "price_cutter": _("Tout le monde vend trop cher. Je compte bien vous prendre vos clients."),
    "premium": _("Je veux qu’on nous choisisse pour la qualité, jamais pour le prix."),
    "growth": _("Mes investisseurs veulent un numéro un. Je dépenserai ce qu’il faudra."),
}
OTHER_MOTIVE = _("Il n’y a pas de place pour tout le monde, et je compte garder la mienne.")


class Rival(NamedTuple):
    team: Team
    boss: RivalBoss | None  # Pupils speak for themselves.
    motive: str
    last: Mapping[str, float]  # Its public facts, once a round has closed.
    profit: float  # Since the start.

    @property
    def mood(self) -> str:
        result = self.last.get("net_income", 0)
        return "glad" if result > 0 else "worried" if result < 0 else "calm"


def rivals_of(own: Team, teams: Sequence[Team], history: Sequence[Figures]) -> list[Rival]:
    """Those whose profit is nearest to the team's come first; before any result, the bots."""

    def profit(team: Team) -> float:
        return sum(figures[team.key]["net_income"] for figures in history)

    rivals = [
        Rival(
            team,
            BOSSES[team.number % len(BOSSES)] if team.is_bot else None,
            _motive(team.temperament) if team.is_bot else "",
            history[-1][team.key] if history else {},
            profit(team),
        )
        for team in teams
        if team != own
    ]
    own_profit = profit(own)
    return sorted(rivals, key=lambda rival: (abs(rival.profit - own_profit), not rival.boss))


def _motive(temperament: str) -> str:
    return str(next((m for key, m in MOTIVES.items() if temperament.startswith(key)), OTHER_MOTIVE))
