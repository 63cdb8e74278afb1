"""The coach that needs no set-up: what the team can already read, then a question."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pedagogy.coach.discretion import Problem, without_answers
from pedagogy.coach.figures import as_typed
from pedagogy.coach.passages import Passage, findings, holding, passages
from pedagogy.coach.phrasing import listed, plain, spaced
from pedagogy.coach.reading import Reading, quotes, read
from pedagogy.coach.setting import Setting
from pedagogy.coach.vocabulary import Term, say, terms, topics

# A language model never rewords these. Release 0.1.0 stored "hint" for a situation.
NEVER_REWORDED = ("situation", "hint", "mark", "decision", "future")
MOST_SUBJECTS = 2
MOST_CHOICES = 5
_TO_DECIDE = ("game", "offer")  # Terms of the rules that a team may want advice on.
_PEOPLE = ("customers", "rivals")
SHORT_QUESTION = 5  # In words.


class Reply(NamedTuple):
    topic: str  # The kind of reply.
    subject: str  # The key of its term, if it has one.
    facts: str  # A paragraph on each line.
    next_question: str
    passages: frozenset[str]  # The keys of those that it is made of.


class Choices(NamedTuple):
    """In place of a reply, when the coach is unsure."""

    remark: str
    questions: Sequence[str]


def understand(text: str, setting: Setting) -> Reading:
    """A reading holds no sentence, so one serves for the reply in every language."""
    units = f"{setting.facts.get('units', '')} {setting.facts.get('one_unit', '')}"
    reading = read(text, _own_names(setting), units)
    cues, is_named = reading.cues, not reading.is_loose
    named = [terms()[key] for key in reading.subjects if is_named]
    about_a_word = bool(cues & {"meaning", "method", "lost"}) and any(
        t.key != "model" for t in named
    )
    is_pasted = any(quotes(text, " ".join(each.texts)) for each in setting.problems)
    is_pasted = is_pasted and not (about_a_word and len(text.split()) <= SHORT_QUESTION * 2)
    if "mark" in cues and "hint" not in reading.subjects:
        return reading._replace(aim="mark")
    if _asks_for_a_rivals_books(reading):
        return reading._replace(aim="future", subjects=["rivals"])
    if is_pasted or "answer" in cues or "hint" in reading.subjects:
        return reading._replace(aim="situation")
    if "situation" in cues and not (named and (about_a_word or reading.aim in ("figure", "why"))):
        return reading._replace(aim="situation")
    if reading.aim == "decision" and (not reading.subjects or reading.subjects[0] == "decide_page"):
        return reading._replace(subjects=["game", "watch"] if setting.closes else ["game"])
    if reading.subjects or reading.is_ambiguous or setting.last_subject not in terms():
        return reading
    is_short = reading.is_bare and len(text.split()) <= SHORT_QUESTION
    if is_short and "lost" not in cues and (reading.aim or reading.round_number):  # « Pourquoi ? »
        return reading._replace(subjects=[setting.last_subject])
    if "reply" in cues and "?" not in text:
        return reading._replace(aim="reply", subjects=[setting.last_subject])
    return reading


def _asks_for_a_rivals_books(reading: Reading) -> bool:
    """The team's own figure would pass for theirs."""
    has_line = any(terms()[key].line for key in reading.subjects)
    return reading.aim == "figure" and "rivals" in reading.subjects and has_line


def answer(text: str, setting: Setting) -> Reply | Choices:
    reading = understand(text, setting)
    return choices(reading, setting) or reply_to(reading, setting)


def choices(reading: Reading, setting: Setting) -> Choices | None:
    """None if the question can be answered."""
    if reading.aim in ("mark", "situation", "future"):
        return None
    if reading.subjects:
        topic = topics().get(terms()[reading.subjects[0]].topic)
        needs_it = topic and topic.from_debrief and reading.aim not in ("figure", "meaning")
        is_early = needs_it and setting.closes and not setting.debrief
        return Choices(say("debrief_awaited"), []) if is_early else None
    guesses = [say("ask_term", name=terms()[key].name) for key in reading.guesses]
    if reading.is_ambiguous:
        return Choices(say("ambiguous"), guesses[:MOST_CHOICES])
    cues = reading.cues
    remark = next((cue for cue in ("lost", "thanks", "greeting") if cue in cues), "unsure")
    usual = openers(has_results=bool(setting.closes), has_situation=bool(setting.problems))
    questions = [*dict.fromkeys([*guesses[:2], *usual])][:MOST_CHOICES]
    return Choices(say("unsure" if reading.aim and remark != "lost" else remark), questions)


def openers(*, has_results: bool, has_situation: bool = False) -> list[str]:
    keys = ["result", "cash", "luck", "watch"] if has_results else ["game", "cash"]
    return [say(f"ask_{key}") for key in ["situation"] * has_situation + keys]


def reply_to(reading: Reading, setting: Setting) -> Reply:
    setting = setting._replace(problems=[_widened(each, setting) for each in setting.problems])
    if reading.aim == "situation":
        return _on_the_situation(reading, setting)
    if reading.aim == "mark":
        return _reply("mark", None, [[("mark", [say("mark")])]], [], setting)
    named = [terms()[key] for key in reading.subjects]
    # Beside a figure, a word such as « valider » is part of the story, and not of the question.
    named = [term for term in named if term.is_about_the_company or term is named[0]]
    if reading.aim == "figure" and any(term.has_figure for term in named):
        named = [term for term in named if term.key not in _PEOPLE]  # They only say whose it is.
    named = named[: MOST_SUBJECTS + (reading.aim in ("figure", "meaning"))]
    first = named[0] if named else None
    if reading.aim == "reply":
        paragraphs = [[("reply", [say("cannot_judge")])]]
        return _reply("reply", first, paragraphs, _questions(first, setting), setting)
    if (
        reading.aim == "decision"
        and first
        and not first.is_about_the_company
        and first.key not in _TO_DECIDE
    ):
        reading = reading._replace(aim="meaning")  # « Faut-il valider ? » is about the rules.
    opening: list[Passage] = []
    if reading.aim in ("decision", "future"):
        opening.append((reading.aim, [say(reading.aim)]))
    if reading.aim == "why" and (reading.round_number or setting.last_round) < setting.last_round:
        opening.append(("last_only", [say("last_only", round=setting.last_round)]))
    if {"cash", "result"} <= {term.topic for term in named} and reading.aim != "figure":
        opening.append(("profit_and_cash", [say("profit_and_cash")]))
    told = [opening, *([*passages(term, reading, setting)] for term in named)]
    return _reply(reading.aim or "figure", first, told, _questions(first, setting), setting)


def react(justification: str, reading: Reading, setting: Setting) -> Reply:
    """Sets what the pupil wrote before deciding against what happened. It judges nothing."""
    term = next((terms()[key] for key in reading.subjects if terms()[key].topic), None)
    facts = [*findings(topics()[term.topic if term else "result"], setting)]
    lacking = {"no_number": not re.search(r"\d", justification)}
    lacking |= {"no_reason": "reason" not in reading.cues, "confirmed": True}
    questions = [say(key) for key, is_lacking in lacking.items() if is_lacking]
    told = [[("justification", [say("what_followed"), *facts])]]
    return _reply("justification", term, told, questions, setting)


def _on_the_situation(reading: Reading, setting: Setting) -> Reply:
    """It says no more than the situation's own page. The page adds the reader's own hints."""
    about_hints: Passage = ("meaning:hint", [terms()["hint"].meaning])
    is_about_hints = "hint" in reading.subjects
    if not setting.problems:
        told = [[("no_situation", [say("no_situation")]), *[about_hints] * is_about_hints]]
        return _reply("situation", terms()["situation_page"], told, [], setting)
    opening: list[Passage] = [about_hints] if is_about_hints else []
    if "answer" in reading.cues and not is_about_hints:
        opening.append(("no_answer", [say("no_answer")]))
    problem = setting.problems[0]
    restated = say("problem", title=problem.title, story=problem.gist)
    told = [opening, [("situation", [restated])], _hard_words(problem), [("steps", [say("steps")])]]
    return _reply("situation", terms()["situation_page"], told, [say("first_step")], setting)


def _widened(problem: Problem, setting: Setting) -> Problem:
    """A figure that the calculation names is an answer too, if it would earn the points."""
    named = [terms()[key] for key in read(problem.calculation).subjects]
    named += [terms()[key] for term in named for key in term.also]
    near = [
        answer._replace(value=value)
        for value in filter(None, (as_typed(term, setting) for term in named))
        for answer in problem.answers
        if abs(value - answer.value) <= answer.tolerance
    ]
    return problem._replace(answers=[*problem.answers, *near])


def _hard_words(problem: Problem) -> list[Passage]:
    """The story's own words of the course. One that it does not use would be a hint."""
    story = spaced([plain(problem.story)])
    used = [
        term
        for term in terms().values()
        for name in [plain(listed(term.names)[0])]
        if term.meaning and (term.own_lesson or (term.lesson and " " in name))
        if spaced([name]) in story
    ]
    hardest = sorted(used, key=lambda term: -len(term.name))[:MOST_SUBJECTS]
    return [(f"meaning:{term.key}", [f"{term.name}.", term.meaning]) for term in hardest]


def _own_names(setting: Setting) -> list[tuple[str, str]]:
    """A scenario has its own words for its levers and its customers."""
    if not setting.setup:
        return []
    economy = setting.setup.economy
    by_lever = {term.lever: key for key, term in reversed([*terms().items()])}
    return [
        *(("customers", segment.name) for segment in economy.segments.values()),
        *((by_lever[key], each.label) for key, each in economy.levers.items() if key in by_lever),
    ]


def _questions(term: Term | None, setting: Setting) -> list[str]:
    if not term or not setting.closes:
        return [say("own_words")] if term and term.is_about_the_company else []
    if topic := topics().get(term.topic):
        # A question picked from the team's figures would say where to look, as a hint does.
        fitting = (each for each in topic.questions if each.when == "True" or not setting.problems)
        return [*holding(fitting, setting)]
    if term.has_figure:
        return [say("what_moves_it")]
    return [term.own_lesson.question] if term.own_lesson else []


def _reply(
    topic: str,
    term: Term | None,
    paragraphs: Iterable[Iterable[Passage]],
    questions: Iterable[str],
    setting: Setting,
) -> Reply:
    said: set[str] = set()
    keys, lines = set(), []
    for paragraph in paragraphs:
        fresh = []
        for key, sentences in paragraph:
            for sentence in filter(None, sentences):
                keys.add(key)
                fresh += [sentence] * (sentence not in said)
                said.add(sentence)
        lines.append(" ".join(fresh))
    general = ["before_deciding", "surprise", "check"] if setting.closes else ["before_deciding"]
    candidates = [*questions, *map(say, general)]
    facts = without_answers("\n".join(lines), setting.problems)
    question = min(candidates, key=setting.asked.count)
    return Reply(topic, term.key if term else "", facts, question, frozenset(keys))
