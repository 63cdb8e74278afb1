"""What there is to say of one term. Each passage has a key, such as `figure:wages`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from arena.engine.accounting.statements import STATEMENTS
from arena.engine.market.customers import season
from arena.scenarios.formulas import Scope, UnknownError
from arena.words.statements import caption
from common.wording import labelled
from pedagogy.coach import figures
from pedagogy.coach.discretion import holds_an_answer
from pedagogy.coach.reading import Reading, read
from pedagogy.coach.setting import Setting
from pedagogy.coach.vocabulary import CoachRemark, Term, Topic, say, terms, topics

Passage = tuple[str, Sequence[str]]  # Its key, and its sentences.

# What each aim calls for, in order. A question that shows no aim gets a little of everything.
_PLANS = {
    "figure": ("figure", "meaning", "also"),
    "meaning": ("meaning", "lever", "figure", "also"),
    "method": ("meaning", "method", "figure"),
    "where": ("figure", "where", "meaning", "lever"),
    "effect": ("drivers", "meaning", "lever", "figure"),
    "decision": ("drivers", "lever", "figure", "also"),
    "future": ("figure", "drivers"),
    "why": ("figure", "why", "drivers"),
    "": ("figure", "meaning", "also", "lever", "why"),
}


def passages(term: Term, reading: Reading, setting: Setting) -> Iterator[Passage]:
    topic, key = topics().get(term.topic), term.key
    plan = _plan(term, reading)
    for part in plan:
        match part:
            case "figure" if term.has_figure:
                yield from _figure(term, reading, setting)
            case "figure" if (card := term.own_lesson) and not term.also:
                yield f"example:{key}", [card.example_for(setting.facts) or ""]
            case "also":
                yield from _other_figures(term, reading, setting)
            case "meaning":
                meaning = term.meaning or (term.lesson.intuition if term.lesson else "")
                follows_its_name = plan[0] == "figure" and term.has_figure
                heading = "" if follows_its_name else f"{term.name}."
                yield f"meaning:{key}", [heading, meaning]
            case "method" if card := term.own_lesson:
                yield f"method:{key}", [f"{each}." for each in card.formulas]
            case "lever" if term.lever:
                yield from _lever(term, reading, setting)
            case "where" if term.has_figure:
                yield f"where:{key}", [_place(term)]
            case "why" if topic:
                yield f"why:{term.topic}", [*findings(topic, setting)]
            case "drivers" if topic:
                yield f"drivers:{term.topic}", [topic.drivers]
    if key == "customers":
        yield "segments", [*_portraits(setting)]
    if key == "operating_charges" and "also" in plan and key == reading.subjects[0]:
        yield "largest_charges", [figures.largest_charges(setting, _round(reading, setting))]


def _plan(term: Term, reading: Reading) -> list[str]:
    plan, topic = list(_PLANS[reading.aim]), topics().get(term.topic)
    if not (topic and topic.drivers):  # Nothing else would say how it works.
        plan += ["meaning", "lever"]
    if not term.has_figure and not term.own_lesson and not term.lever:  # Such as luck.
        plan += ["also", "why"]
    if reading.aim == "why" and term.key != reading.subjects[0]:
        plan.remove("drivers")
    return [*dict.fromkeys(plan)]


def findings(topic: Topic, setting: Setting) -> Iterator[str]:
    if debrief := setting.debrief:
        sales, result, lesson = debrief.happened
        yield from {
            "": (),
            "sales": (sales,),
            "result": (result, debrief.why.sentence),
            "forecast": (sales, lesson),
            "what_if": debrief.what_if.sentences if debrief.what_if else (),
            "luck": debrief.luck.sentences if debrief.luck else (),
            "watch": [point.text for point in debrief.watch] or (sales,),
        }[topic.from_debrief]
    elif topic.from_debrief:
        yield say("no_results")
    yield from holding(topic.facts, setting)


def holding(remarks: Iterable[CoachRemark], setting: Setting) -> Iterator[str]:
    scope = Scope(setting.facts)
    for remark in remarks:
        with suppress(UnknownError):
            if scope.value(remark.when):
                yield scope.text(remark.text)


def _round(reading: Reading, setting: Setting) -> int:
    asked = reading.round_number
    return setting.last_round if asked is None else min(asked, setting.last_round)


def _figure(term: Term, reading: Reading, setting: Setting) -> Iterator[Passage]:
    number = _round(reading, setting)
    if (reading.round_number or 0) > number:
        yield "not_closed", [say("not_closed", round=reading.round_number)]
    if not (sentence := figures.figure_sentence(term, setting, number)):
        if reading.aim in ("figure", "where", ""):
            yield "no_figure", [say("no_figure" if number else "not_yet", name=term.name)]
    elif holds_an_answer(sentence, setting.problems) and _is_named(term, setting):
        yield "withheld", [say("withheld")]
    else:
        if reading.aim in ("figure", "why", ""):
            sentence = f"{sentence} {figures.earlier_sentence(term, setting, number)}".strip()
        total = figures.total_sentence(term, setting) if "total" in reading.cues else ""
        yield f"figure:{term.key}", [total, sentence]


def _is_named(term: Term, setting: Setting) -> bool:
    """If it is not, the figure is left out without a word, which would tell the answer."""
    return any(term.key in read(problem.calculation).subjects for problem in setting.problems)


def _other_figures(term: Term, reading: Reading, setting: Setting) -> Iterator[Passage]:
    number = _round(reading, setting)
    for other in (terms()[key] for key in term.also if key not in reading.subjects[:2]):
        sentence = figures.figure_sentence(other, setting, number)
        if figures.value_of(other, setting, number):
            yield f"figure:{other.key}", [sentence]


def _lever(term: Term, reading: Reading, setting: Setting) -> Iterator[Passage]:
    controls = setting.setup.open_controls if setting.setup else ()
    if lever := next((each.lever for each in controls if each.key == term.lever), None):
        yield f"lever:{term.lever}", [say("lever", name=lever.label, help=lever.help)]
    elif reading.aim in ("decision", "effect", "where") or not term.has_figure:
        yield "closed_lever", [say("closed_lever")]


def _portraits(setting: Setting) -> Iterator[str]:
    """Of the customers who have come on to the market so far."""
    for segment in setting.setup.economy.segments.values() if setting.setup else ():
        if any(season(segment, number) for number in range(1, setting.last_round + 2)):
            yield labelled(segment.name, segment.portrait)


def _place(term: Term) -> str:
    for statement in STATEMENTS:
        if any(term.line in section.figures for section in statement.sections):
            return say("in_statement", name=caption(statement))
    return say("in_results")
