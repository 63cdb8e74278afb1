"""Checking one group round by round, with nothing but the file."""

from collections.abc import Mapping, Sequence
from math import isclose

from django.utils.translation import gettext as _

from arena.engine.inputs.levers import Decision, recurring
from arena.games.opening import MAX_TEAMS
from arena.scenarios.contract import Rules
from arena.scenarios.economy import EconomyRules, on_engine
from common.wording import quoted
from competition import ipg
from competition.championship.audit.findings import require
from competition.championship.audit.record import CompanyRound, PlayedRound

# Two machines' maths libraries may differ in a float's last digits. A cent is far above this.
TOLERANCE = 1e-12

Plays = Mapping[str, CompanyRound]  # By company.


class GroupReplay:
    """Rounds are played again for as long as this engine is the one that played them. The others
    still have their decisions and their IPG checked, on their results as stated."""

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
        self.position = rules.opening().position(self.names)
        self.decisions: dict[str, Decision] = {}
        self.scores: list[dict[str, ipg.RoundScore]] = []

    @property
    def rounds_replayed(self) -> int:
        return self.position.round_number - 1

    def play(self, stated: PlayedRound) -> dict[str, int]:
        """Check the next round, and return each company's rank after it, by name."""
        require(
            [play.company for play in stated.plays] == list(self.names.values()),
            _("les entreprises ne sont pas celles du tirage, complétées par les robots."),
        )
        plays = dict(zip(self.names, stated.plays, strict=True))
        for key, play in plays.items():
            self._check_source(key, play)
            if economy := on_engine(self.rules):
                self._check_levers(economy, key, play)
        if stated.engine == self.rules.version and self.rounds_replayed == len(self.scores):
            self._replay(plays)
        self._check_standings(plays)
        self.decisions = {key: play.decision for key, play in plays.items()}
        return {play.company: play.rank for play in stated.plays}

    def _check_source(self, key: str, play: CompanyRound) -> None:
        by_default = "repeated" if self.decisions else "suggested"
        expected = "submitted" if play.submitted_at else by_default
        if key in self.temperaments:
            is_true = (play.source, play.submitted_at, play.mastery) == ("bot", None, None)
        else:
            is_true = play.source == expected
        require(
            is_true,
            _("l’origine de la décision de %(company)s est impossible.")
            % {"company": _named(play)},
        )

    def _check_levers(self, rules: EconomyRules, key: str, play: CompanyRound) -> None:
        """The engine passes over what it may not play, so a replay would not tell."""
        controls = {control.name: control for control in rules.setup.controls}
        for name, value in play.decision.items():
            named = {"company": _named(play), "lever": name[:40]}
            unknown = _(
                "la décision de %(company)s règle «\u00a0%(lever)s\u00a0», un levier inconnu."
            )
            closed = _(
                "la décision de %(company)s règle «\u00a0%(lever)s\u00a0», un levier fermé à ce "
                "niveau."
            )
            forbidden = _(
                "la décision de %(company)s règle «\u00a0%(lever)s\u00a0» sur une valeur interdite."
            )
            require(name in controls, unknown % named)
            require(controls[name].is_open, closed % named)
            require(controls[name].admit(value) == value, forbidden % named)
        opened = rules.setup.open_controls
        require(
            play.source == "bot" or len(play.decision) == len(opened),
            _("il manque un levier à la décision de %(company)s.") % {"company": _named(play)},
        )
        if play.source == "repeated":
            _require_default(play, recurring(opened, self.decisions[key]))

    def _replay(self, plays: Plays) -> None:
        rules, position = self.rules, self.position
        for key, decision in rules.bot_decisions(position, self.temperaments).items():
            require(
                plays[key].decision == decision,
                _("le robot %(company)s n’a pas joué selon sa règle.")
                % {"company": _named(plays[key])},
            )
        for key, play in plays.items():
            if play.source in ("suggested", "repeated"):
                last = self.decisions.get(key)
                _require_default(play, rules.standing_decision(position, key, last))
        decisions = {key: play.decision for key, play in plays.items()}
        self.position, reports = rules.resolve(position, decisions, self.seed)
        for key, play in plays.items():
            results = {**reports[key].public, "net_cash": reports[key].facts["net_cash"]}
            require(
                _agree(play.results, results) and _agree(play.measures, reports[key].measures),
                _("les décisions du fichier ne donnent pas les résultats de %(company)s.")
                % {"company": _named(play)},
            )

    def _check_standings(self, plays: Plays) -> None:
        yardsticks = self.rules.yardsticks(len(plays), len(self.scores) + 1)
        for play in plays.values():
            require(
                "net_cash" in play.results and all(y.key in play.measures for y in yardsticks),
                _("il manque des résultats de %(company)s.") % {"company": _named(play)},
            )
            require(
                all(play.measures.get(name, v) == v for name, v in play.results.items()),
                _("les résultats de %(company)s contredisent ses mesures.")
                % {"company": _named(play)},
            )
        measures = {key: play.measures for key, play in plays.items()}
        mastery = {key: play.mastery for key, play in plays.items() if play.mastery is not None}
        net_cash = {key: play.results["net_cash"] for key, play in plays.items()}
        self.scores.append(ipg.score_round(yardsticks, measures, mastery))
        for standing in ipg.standings(self.scores, net_cash, self.weights):
            play = plays[standing.company]
            require(
                play.rank == standing.rank and _close(play.ipg, standing.ipg),
                _("l’IPG ou le rang de %(company)s ne découle pas des résultats.")
                % {"company": _named(play)},
            )


def _named(play: CompanyRound) -> str:
    return quoted(play.company)


def _require_default(play: CompanyRound, default: Decision) -> None:
    require(
        play.decision == default,
        _("%(company)s n’a ni validé, ni joué la décision par défaut.") % {"company": _named(play)},
    )


def _agree(stated: Mapping[str, float], replayed: Mapping[str, float]) -> bool:
    return stated.keys() == replayed.keys() and all(
        _close(value, replayed[key]) for key, value in stated.items()
    )


def _close(stated: float, replayed: float) -> bool:
    return isclose(stated, replayed, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
