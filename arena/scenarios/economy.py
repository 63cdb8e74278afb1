"""The scenario contract, for any scenario that is data for the engine."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import cycle, islice
from typing import Self

from django.utils.translation import gettext_lazy
from pydantic import TypeAdapter

from arena import engine
from arena.engine.accounting.opening import open_company
from arena.engine.bots import deciding
from arena.engine.bots.market import remembered
from arena.engine.company_round import Trace
from arena.engine.indicators import measures
from arena.engine.indicators.facts import facts_of
from arena.engine.indicators.yardstick import Yardstick
from arena.engine.inputs.families import DrawnWorld
from arena.engine.inputs.levers import Decision, recurring
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import EventCard
from arena.engine.market.studies import Survey, studies_for
from arena.engine.planning.forecast import Outlook, look_ahead
from arena.engine.planning.suggestion import suggested_plan
from arena.engine.resolve import resolve
from arena.engine.state import Company, State, World
from arena.engine.worlds import in_world
from arena.scenarios.analysis import Analysis, Played
from arena.scenarios.contract import (
    VARIANT_TITLE,
    Bot,
    Choice,
    Json,
    Manifest,
    Opening,
    Options,
    Outcome,
    PastRound,
    Position,
    Report,
    Rules,
)
from arena.scenarios.economy_analysis import EconomyAnalysis
from arena.scenarios.economy_facts import Close, Named, known_facts, opening_facts
from arena.scenarios.formulas import Facts
from arena.scenarios.nouns import grammar_in, noun_of, with_product_named
from arena.scenarios.situations import Situation, at_level
from arena.scenarios.translations import LANGUAGE, TRANSLATIONS
from arena.words.entries import economy_labels

PLAY_SCREEN = "play:decide"
PUBLIC_FACTS = ("price", "market_share", "revenue", "net_income")

RIVALS = Choice(
    "rivals",
    gettext_lazy("Force des robots"),
    {
        "by_level": gettext_lazy("Selon le niveau"),
        "gentle": gettext_lazy("Accommodants"),
        "strong": gettext_lazy("Redoutables"),
    },
    gettext_lazy(
        "Accommodants, ils suivent leurs habitudes. Redoutables, ils étudient le marché et s’y "
        "adaptent\u00a0: c’est le réglage par défaut dès le niveau 3."
    ),
    is_folded=True,
)

_NOT_THE_ENGINE_S = (VARIANT_TITLE, LANGUAGE, TRANSLATIONS, "chosen", "noun", "situations")
_COMPANY = TypeAdapter(Company)
_WORLD = TypeAdapter(World)
_TRACE = TypeAdapter(Trace)
_SITUATIONS = TypeAdapter(dict[str, Situation])


def economy_of(parameters: Json) -> Json:
    """The engine's share of a scenario, whose texts now name the product."""
    own = {key: value for key, value in parameters.items() if key not in _NOT_THE_ENGINE_S}
    return dict(with_product_named(own, parameters))


class EconomyRules:
    version = engine.VERSION

    def __init__(self, parameters: Json, options: Options) -> None:
        self._options = options
        self._situations = parameters.get("situations", {})
        self.noun, self._grammar = noun_of(parameters), grammar_in(parameters)
        self.reference = self.economy = Economy.model_validate(economy_of(parameters))
        self.setup = Setup(self.economy, options.level, options.period, options.vat)
        self.first_year = self.economy.opening.year
        self.level_names = [level.name for level in self.economy.levels]
        self.has_strong_bots = {"gentle": False, "strong": True}.get(
            parameters.get("chosen", {}).get(RIVALS.key), deciding.strong_by_default(self.setup)
        )

    def in_world(self, world: DrawnWorld | None) -> Self:
        """These rules in a drawn world, or in the reference one. Both share their situations."""
        rules = copy(self)
        rules.setup = in_world(Setup(self.reference, *self._options), world)
        rules.economy, rules.situations = rules.setup.economy, self.situations
        rules._opening_facts = opening_facts(rules.setup)
        return rules

    @cached_property
    def situations(self) -> dict[str, Situation]:
        own = at_level(self._situations, self._options.level)
        return _SITUATIONS.validate_python(self.noun.named_in(own, self._grammar))

    @property
    def labels(self) -> dict[str, str]:
        return economy_labels(self.economy)

    @property
    def hint_cap(self) -> int:
        return self.setup.difficulty.hint_cap

    def known_facts(
        self, world: Json, company: Json, round_number: int, history: Sequence[PastRound]
    ) -> Facts:
        closes = [
            Close(past.facts, self.trace(past.details), past.decision, past.rivals)
            for past in history
        ]
        outlook = self.outlook(world, company, round_number)
        return self.facts_in_words(known_facts(outlook, closes, self._opening_facts))

    def facts_in_words(self, facts: Facts) -> Facts:
        words = {"units": self.noun.plural, "one_unit": self.noun.singular}
        if segment := facts.get("top_segment_key"):
            words["top_segment"] = self.economy.segments[str(segment)].name
        if event := facts.get("incident_key"):
            words["incident_title"] = self.economy.events[str(event)].title
        return {**facts, **words}

    @cached_property
    def _opening_facts(self) -> Named:
        return opening_facts(self.setup)

    def analyse(self, played: Played, key: str) -> Analysis:
        return EconomyAnalysis(self.setup, self.state, played, key, self.noun)

    def bots(self, count: int) -> list[Bot]:
        temperaments = self.economy.bots
        roster = []
        for index, key in enumerate(islice(cycle(temperaments), count)):
            lap, names = index // len(temperaments), temperaments[key].companies
            name = names[lap] if lap < len(names) else f"{names[0]} {lap + 1}"
            roster.append(Bot(key, name))
        return roster

    def opening(self) -> Opening:
        company, entries = open_company(self.economy)
        return Opening(_dump_world(World()), _dump_company(company), entries)

    def state(self, position: Position) -> State:
        companies = {key: _COMPANY.validate_python(v) for key, v in position.companies.items()}
        return State(_WORLD.validate_python(position.world), companies)

    def outlook(self, world: Json, company: Json, round_number: int) -> Outlook:
        return look_ahead(
            self.setup,
            _WORLD.validate_python(world),
            _COMPANY.validate_python(company),
            round_number,
        )

    def trace(self, details: Json) -> Trace:
        return _TRACE.validate_python(details["trace"])

    def standing_decision(self, position: Position, key: str, last: Decision | None) -> Decision:
        if last is None:
            outlook = self.outlook(position.world, position.companies[key], position.round_number)
            last = suggested_plan(outlook)
        return recurring(self.setup.open_controls, last)

    def bot_decisions(self, position: Position, players: Mapping[str, str]) -> dict[str, Decision]:
        state = self.state(position)
        return {
            key: deciding.decide(
                look_ahead(self.setup, state.world, state.companies[key], position.round_number),
                self.economy.bots[temperament],
                state.rival_prices(key),
                self.has_strong_bots,
            )
            for key, temperament in players.items()
        }

    def resolve(
        self,
        position: Position,
        decisions: Mapping[str, Decision],
        seed: int,
        cards: Sequence[EventCard] = (),
    ) -> Outcome:
        setup, number = self.setup, position.round_number
        state = self.state(position)
        resolution = resolve(setup, state, decisions, seed, number, cards)
        results, market_units = resolution.results, resolution.market_units
        reports, closing = {}, {}
        for key, result in results.items():
            facts = facts_of(setup, result, market_units)
            studies = studies_for(Survey(setup, resolution, key, seed, number))
            reports[key] = Report(
                entries=result.entries,
                facts=facts,
                public={name: facts.get(name, 0) for name in PUBLIC_FACTS} | self._published(facts),
                measures=measures.measures_of(setup, result, facts, number),
                details={
                    "trace": _TRACE.dump_python(result.trace, mode="json"),
                    "notices": result.notices,
                    "studies": studies,
                },
            )
            findings = remembered(state.companies[key].findings, studies)
            closing[key] = _dump_company(result.closing) | {"findings": findings}
        return Outcome(Position(number + 1, _dump_world(resolution.state.world), closing), reports)

    def _published(self, facts: Mapping[str, float]) -> dict[str, float]:
        if not (names := self.economy.published):
            return {}
        prefixes = tuple([name for name in names if name.endswith("_")])
        return {key: x for key, x in facts.items() if key in names or key.startswith(prefixes)}

    def yardsticks(self, companies: int, round_number: int) -> Sequence[Yardstick]:
        return measures.yardsticks(self.setup, companies, round_number)


def on_engine(rules: Rules) -> EconomyRules | None:
    """The rules, if the engine plays them: only then are there levers, events and a market."""
    return rules if isinstance(rules, EconomyRules) else None


def is_on_engine(manifest: Manifest) -> bool:
    """The same question, without reading the scenario's data."""
    return isinstance(manifest.rules, type) and issubclass(manifest.rules, EconomyRules)


def _dump_company(company: Company) -> Json:
    return dict(_COMPANY.dump_python(company, mode="json"))


def _dump_world(world: World) -> Json:
    return dict(_WORLD.dump_python(world, mode="json"))
