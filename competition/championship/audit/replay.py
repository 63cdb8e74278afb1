"""Playing one group again from its first round, with nothing but the file."""

from collections.abc import Mapping, Sequence
from math import isclose

from arena.engine.levers import Decision
from arena.games.opening import MAX_TEAMS
from arena.scenarios.contract import Position, Rules
from competition import ipg
from competition.championship.audit.findings import require
from competition.championship.audit.record import Play, PlayedRound

# Two machines' maths libraries may differ in a float's last digits. A cent is far above this.
TOLERANCE = 1e-12


class GroupReplay:
    def __init__(
        self,
        rules: Rules,
        seed: int,
        teams: Sequence[str],
        companies: int,
        weights: Mapping[str, float],
    ) -> None:
        self.rules, self.seed, self.weights = rules, seed, weights
        bots = {
            str(n): bot for n, bot in enumerate(rules.bots(companies - len(teams)), MAX_TEAMS + 1)
        }
        self.temperaments = {key: bot.temperament for key, bot in bots.items()}
        self.names = {str(number): name for number, name in enumerate(teams, 1)}
        self.names |= {key: bot.name for key, bot in bots.items()}
        opening = rules.opening()
        self.position = Position(1, opening.world, dict.fromkeys(self.names, opening.company))
        self.decisions: dict[str, Decision] = {}
        self.scores: list[dict[str, ipg.RoundScore]] = []

    def play(self, stated: PlayedRound) -> dict[str, int]:
        """Check the next round, and return each company's rank after it, by name."""
        rules, number = self.rules, self.position.round_number
        require(
            stated.engine == rules.version,
            f"il a été joué par le moteur {stated.engine}, et celui-ci est le {rules.version}. "
            "Vérifiez ce fichier avec la version de Business Arena qui l’a produit.",
        )
        require(
            [play.company for play in stated.plays] == list(self.names.values()),
            "les entreprises ne sont pas celles du tirage, complétées par les robots.",
        )
        plays = dict(zip(self.names, stated.plays, strict=True))
        self._check_decisions(stated, plays)
        self.decisions = {key: play.decision for key, play in plays.items()}
        self.position, reports = rules.resolve(self.position, self.decisions, self.seed)
        net_cash = {key: report.facts["net_cash"] for key, report in reports.items()}
        for key, play in plays.items():
            results = {**reports[key].public, "net_cash": net_cash[key]}
            require(
                _agree(play.results, results) and _agree(play.measures, reports[key].measures),
                f"les décisions du fichier ne donnent pas les résultats de « {play.company} ».",
            )

        measures = {key: report.measures for key, report in reports.items()}
        mastery = {key: play.mastery for key, play in plays.items() if play.mastery is not None}
        self.scores.append(ipg.score_round(rules.yardsticks(len(plays), number), measures, mastery))
        for standing in ipg.standings(self.scores, net_cash, self.weights):
            play = plays[standing.company]
            require(
                play.rank == standing.rank and _close(play.ipg, standing.ipg),
                f"l’IPG ou le rang de « {play.company} » ne découle pas des résultats.",
            )
        return {play.company: play.rank for play in stated.plays}

    def _check_decisions(self, stated: PlayedRound, plays: Mapping[str, Play]) -> None:
        by_bots = self.rules.bot_decisions(self.position, self.temperaments)
        for key, play in plays.items():
            if key in by_bots:
                require(
                    (play.source, play.decision, play.mastery) == ("bot", by_bots[key], None),
                    f"le robot « {play.company} » n’a pas joué selon sa règle.",
                )
            elif play.source == "submitted":
                require(
                    play.submitted_at and play.submitted_at <= stated.closed_at,
                    f"la décision de « {play.company} » n’est pas datée d’avant la clôture.",
                )
            else:
                last = self.decisions.get(key)
                require(
                    play.source == ("suggested" if last is None else "repeated")
                    and play.decision == self.rules.standing_decision(self.position, key, last),
                    f"« {play.company} » n’a ni validé, ni joué la décision par défaut.",
                )


def _agree(stated: Mapping[str, float], replayed: Mapping[str, float]) -> bool:
    return stated.keys() == replayed.keys() and all(
        _close(value, replayed[key]) for key, value in stated.items()
    )


def _close(stated: float, replayed: float) -> bool:
    return isclose(stated, replayed, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
