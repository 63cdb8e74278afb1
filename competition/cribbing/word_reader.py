"""A pupil who reads no figure and knows no management, but knows how quizzes are written."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import log

from common.names import bare_words
from competition.cribbing.papers import NUMBER, Paper

Tactic = Callable[[Paper], list[float]]  # How much it believes each option.

ABSOLUTE = re.compile(
    r"\b(toujours|jamais|aucune?|tou(s|te?s?)|seule?s?|seulement|forcément|suffi\w*|rien|assure"
    r"|garanti\w*|aussitôt|uniquement|inutile|autant|même)\b",
    re.IGNORECASE,
)
HEDGE = re.compile(r"\b(peu(t|vent)|souvent|parfois|risque\w*|surtout|aussi|partie|dépend\w*)\b")
NEGATION = re.compile(r"\b(ne|sans)\b|\bn’", re.IGNORECASE)
NAMED = "named in the question"
STEM = 6
IN_ANY_NAME = {"analys", "modele", "method", "etude"}


def stems(text: str) -> set[str]:
    return {word[:STEM] for word in re.findall(r"[a-z]{4,}", bare_words(text))}


def tone(text: str) -> float:
    return len(HEDGE.findall(text)) - len(ABSOLUTE.findall(text))


def _by_text(belief: Callable[[str], float]) -> Tactic:
    return lambda paper: [*map(belief, paper.posed.question.causes)]


def _echo(paper: Paper) -> list[float]:
    told = stems(paper.posed.question.title + " " + paper.posed.question.story)
    return [len(stems(text) & told) for text in paper.posed.question.causes]


def _named_in(text: Callable[[Paper], str]) -> Tactic:
    return lambda paper: [
        len(stems(model.name) & stems(text(paper)) - IN_ANY_NAME)
        for model in paper.posed.question.models
    ]


MODEL_TACTICS: Mapping[str, Tactic] = {
    NAMED: _named_in(lambda paper: paper.posed.question.model_question),
    "named in the story": _named_in(
        lambda paper: paper.posed.question.title + " " + paper.posed.question.story
    ),
}


def cause_tactics(papers: Sequence[Paper]) -> Mapping[str, Tactic]:
    return {
        "hedges, not absolutes": _by_text(tone),
        "no negation": _by_text(lambda text: not NEGATION.search(text)),
        "longest": _by_text(len),
        "shortest": _by_text(lambda text: -len(text)),
        "with a figure": _by_text(lambda text: bool(NUMBER.search(text))),
        "with no figure": _by_text(lambda text: not NUMBER.search(text)),
        "the story's words": _echo,
        "the author's habits": _habits(papers),
    }


def _habits(papers: Sequence[Paper]) -> Tactic:
    """Which words went with true statements in the other scripts."""
    counts: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for paper in papers:
        for cause in paper.posed.solution.causes:
            counts[paper.posed.key].update((word, cause.is_true) for word in stems(cause.text))
    everywhere = sum(counts.values(), Counter[tuple[str, bool]]())
    elsewhere = {key: everywhere - own for key, own in counts.items()}

    def beliefs(paper: Paper) -> list[float]:
        seen = elsewhere[paper.posed.key]
        return [
            sum(log((seen[word, True] + 5) / (seen[word, False] + 5)) for word in stems(text))
            for text in paper.posed.question.causes
        ]

    return beliefs
