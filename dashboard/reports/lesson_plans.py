"""The guide's two plans. Their timing is ours; their subjects and figures are the scenario's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from arena.economy.deciding.decision_sheet import summary
from arena.economy.portfolio.presence import presence_of
from arena.engine.accounting.ledger import replay_entries
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.games.rounds.deadlines import PRACTICE_MINUTES
from arena.scenarios.contract import Options, Rules
from arena.scenarios.economy import on_engine
from arena.scenarios.formulas import typeset
from arena.scenarios.registry import enabled_scenarios
from arena.scenarios.translations import for_reader
from arena.words.statements import caption
from common.languages import Text, language
from common.numbers import euros
from dashboard.teacher.examples import Example, example_in
from pedagogy.cards import LessonCard, concepts, decision_models

OPENING_FIGURES = ("fixed_assets", "equity", "debt", "frng", "bfr", "net_cash")
ROUNDS_IN_TWO_HOURS, LESSONS = 4, 6


class Activity(NamedTuple):
    minutes: int
    title: Text
    advice: Text

    @property
    def text(self) -> str:
        return typeset(str(self.advice))


class Subject(NamedTuple):
    """One of the scripted situations that a round may draw."""

    example: Example
    concepts: list[LessonCard]
    models: list[LessonCard]  # Each is the best for some pupils.


class LessonPlan(NamedTuple):
    steps: list[Activity]
    subjects: Sequence[Subject] = ()

    @property
    def timed(self) -> list[tuple[int, int, Activity]]:
        """Each step, with the minutes at which it starts and ends."""
        ends = accumulate(step.minutes for step in self.steps)
        return [(end - step.minutes, end, step) for step, end in zip(self.steps, ends, strict=True)]


class Guide(NamedTuple):
    level_names: list[str]
    opening: list[tuple[str, str]]
    suggested_plan: list[tuple[str, str]]  # Empty for a scenario played move by move.
    long_lesson: LessonPlan
    lessons: list[LessonPlan]


_WELCOME = Activity(
    10,
    pgettext_lazy("the start of a lesson", "Accueil"),
    gettext_lazy(
        "Projetez le code, ou distribuez les cartes d’équipe. Chacun choisit son nom et note son "
        "code personnel et son PIN. Confirmez les noms depuis l’onglet En direct."
    ),
)
_PRACTICE = Activity(
    PRACTICE_MINUTES,
    gettext_lazy("Tour d’essai"),
    gettext_lazy(
        "Laissez les équipes tout essayer, sans cours préalable : rien n’est noté. Clôturez, "
        "faites lire un résultat, puis lancez la vraie partie."
    ),
)
_RETURN = Activity(
    5,
    gettext_lazy("Reprise"),
    gettext_lazy(
        "Chacun revient avec son code personnel ; renouvelez-le dans l’onglet Élèves s’il est "
        "perdu. Une équipe rappelle son dernier résultat."
    ),
)
_PLAY = Activity(
    20,
    gettext_lazy("Jeu"),
    gettext_lazy(
        "Annoncez l’heure de la clôture. Allez voir d’abord les équipes que l’onglet En direct "
        "signale, et demandez-leur ce qu’elles prévoient, sans donner de réponse."
    ),
)
_ENDING = Activity(
    10,
    gettext_lazy("Classement final et synthèse"),
    gettext_lazy(
        "Dévoilez le classement. Demandez à chaque équipe la décision qu’elle changerait, puis "
        "nommez les notions rencontrées. Les notes et les rapports vous attendent dans « Notes et "
        "bilans »."
    ),
)


def guide_to(scenario: str, level: int) -> Guide:
    return _guide_to(scenario, level, language())


@cache
def _guide_to(scenario: str, level: int, _language: str) -> Guide:
    manifest = enabled_scenarios()[scenario]
    options = Options(level, manifest.fixed_period or Options().period)
    rules = manifest.rules(for_reader(manifest.parameters()), options)
    subjects = defaultdict(list)
    for key, situation in rules.situations.items():
        if situation.round:
            best = dict.fromkeys(need.best_model for need in situation.needs)
            subjects[situation.round].append(
                Subject(
                    example_in(rules, key),
                    [concepts()[name] for name in situation.concepts],
                    [decision_models()[name] for name in best],
                )
            )
    return Guide(
        list(rules.level_names),
        _opening_figures(rules),
        _suggested_plan(rules),
        _long_lesson(subjects),
        [_short_lesson(number, subjects[number]) for number in range(1, LESSONS + 1)],
    )


def _opening_figures(rules: Rules) -> list[tuple[str, str]]:
    books = replay_entries({}, rules.opening().entries)
    accounts = Accounts(books.movements, books.closing_balances())
    return [
        (caption(FIGURES[key]), euros(FIGURES[key].amount(accounts))) for key in OPENING_FIGURES
    ]


def _suggested_plan(rules: Rules) -> list[tuple[str, str]]:
    if not (economy := on_engine(rules)):
        return []
    position = rules.opening().position(["1"])
    idle = presence_of(economy.setup, economy.state(position).companies["1"]).idle
    return summary(economy.setup, rules.standing_decision(position, "1", None), idle)


def _long_lesson(subjects: Mapping[int, Sequence[Subject]]) -> LessonPlan:
    steps = [_WELCOME, _PRACTICE]
    for number in range(1, ROUNDS_IN_TWO_HOURS + 1):
        title, advice = _("Tour %(number)s") % {"number": number}, _PLAY.advice
        if own := subjects.get(number, ()):
            title += " · " + " / ".join(each.example.title for each in own)
            names = " · ".join(dict.fromkeys(card.name for each in own for card in each.concepts))
            advice = _("Chacun répond à la situation, puis l’équipe joue. En jeu : %(names)s.") % {
                "names": names
            }
        steps.append(Activity(_PLAY.minutes, title, advice))
        if number < ROUNDS_IN_TWO_HOURS:
            steps.append(_class_debrief(4 if number == 1 else 3, own))
    return LessonPlan([*steps, _ENDING])


def _short_lesson(number: int, subjects: Sequence[Subject]) -> LessonPlan:
    if number == 1:
        steps = [_WELCOME, _PRACTICE, _situation(8), _PLAY, _class_debrief(7, subjects)]
    elif number < LESSONS:
        steps = [_RETURN, _situation(12), _PLAY, _reading(8), _class_debrief(10, subjects)]
    else:
        steps = [_RETURN, _situation(12), _PLAY, _reading(8), _ENDING]
    return LessonPlan(steps, subjects)


def _situation(minutes: int) -> Activity:
    advice = _(
        "Chacun répond seul : les chiffres changent d’un élève à l’autre. Un indice coûte des "
        "points à la réponse, jamais d’argent à l’entreprise."
    )
    return Activity(minutes, _("Situation"), advice)


def _reading(minutes: int) -> Activity:
    advice = _(
        "Clôturez le tour. Chaque équipe lit ses résultats et sa correction. Pendant ce temps, "
        "repérez dans l’onglet Acquis la notion la plus fragile."
    )
    return Activity(minutes, _("Lecture des résultats"), advice)


def _class_debrief(minutes: int, subjects: Sequence[Subject]) -> Activity:
    advice = _("Le tour clos, projetez le classement, puis le débriefing de la classe.")
    if len(subjects) == 1:  # Otherwise the question depends on the draw.
        question = subjects[0].models[0].question
        advice += " " + _("À poser : « %(question)s »") % {"question": question}
    return Activity(minutes, _("Mise en commun"), advice)
