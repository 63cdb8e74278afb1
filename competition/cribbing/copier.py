"""A pupil who remembers every correction of other games, and calculates nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from statistics import fmean

from arena.scenarios.formulas import FIELD, UnknownError
from arena.scenarios.situations import Cause
from competition.cribbing.papers import Paper, without_figures
from competition.cribbing.word_reader import MODEL_TACTICS, NAMED, tone
from pedagogy.grades.scoring import MODEL_CREDIT, Answer, score

UNMET_MODEL = 0.4  # About what a model is worth, with nothing known of it.


class Copier:
    def __init__(self, read: Iterable[Paper]) -> None:
        self._read = list(read)
        self._causes: dict[str, list[tuple[Paper, Cause]]] = defaultdict(list)
        for paper in self._read:
            offered = [paper.situation.causes[place] for place, _ in paper.version.causes]
            topics = {cause.topic for cause in offered} - {""}
            # A correction also settles the statements that say the opposite.
            for cause in paper.situation.causes:
                if cause.topic in topics or any(cause is each for each in offered):
                    self._causes[_words(cause.text)].append((paper, cause))

    def beliefs_in_causes(self, paper: Paper) -> Mapping[str, list[float]]:
        """By tactic."""
        causes = [paper.situation.causes[place] for place, _ in paper.version.causes]
        scope = paper.scope
        as_then = [self._verdicts(cause, {}) for cause in causes]
        against_then = [
            self._verdicts(cause, {name: repr(scope.value(name)) for name in _quoted(cause.text)})
            for cause in causes
        ]
        tones = [max(-0.5, min(0.5, tone(text))) for text in paper.posed.question.causes]

        def beliefs(verdicts: list[list[int]], unmet: Iterable[float]) -> list[float]:
            return [fmean(seen or [guess]) for seen, guess in zip(verdicts, unmet, strict=True)]

        return {
            "as it was then": beliefs(as_then, [0] * len(causes)),
            "as it was then, or by its tone": beliefs(as_then, tones),
            "its figure against the one corrected then": beliefs(against_then, tones),
        }

    def _verdicts(self, cause: Cause, quoted: Mapping[str, str]) -> list[int]:
        """1 or −1 for each time it was met, had it `quoted` today's figures."""
        found = []
        for paper, then in self._causes[_words(cause.text)]:
            with suppress(UnknownError):
                found.append(1 if paper.scope.given(quoted).value(then.true_if) else -1)
        return found

    def beliefs_in_models(self, paper: Paper) -> Mapping[str, list[float]]:
        """By tactic."""
        same_script = [each for each in self._read if each.posed.key == paper.posed.key]
        same_question = _alike(self._read, paper, lambda each: each.posed.question.model_question)
        named = MODEL_TACTICS[NAMED](paper)

        def worth(read: list[Paper]) -> list[float]:
            ranked = [model for each in read for model in each.version.models]
            return [
                fmean([MODEL_CREDIT[m.relevance] for m in ranked if m.key == key] or [UNMET_MODEL])
                for key, _ in paper.version.models
            ]

        # A model that answered another question is unlikely to answer this one.
        taken = {
            m.key for each in same_script for m in each.version.models if m.relevance == "best"
        }
        left = [
            echo - (model.key in taken)
            for model, echo in zip(paper.version.models, named, strict=True)
        ]
        return {
            "the best for this question or script": worth(same_question or same_script),
            "the best for this question, or by elimination": (
                worth(same_question) if same_question else left
            ),
        }

    def figure(self, paper: Paper) -> float:
        """For typing the answer to the very same question, or else to one in the same words."""
        alike = _alike(self._read, paper, lambda each: each.posed.question.figure_question)
        question = paper.posed.question.figure_question
        same = [each for each in alike if each.posed.question.figure_question == question] or alike
        answers = [Answer((), None, each.version.figure) for each in same]
        return fmean([score(paper.posed.solution, each).figure for each in answers] or [0])


def _alike(read: list[Paper], paper: Paper, text: Callable[[Paper], str]) -> list[Paper]:
    """Those with the same words, of the same script if there are any."""
    found = [each for each in read if without_figures(text(each)) == without_figures(text(paper))]
    return [each for each in found if each.posed.key == paper.posed.key] or found


@cache
def _words(template: str) -> str:
    return FIELD.sub("#", template)


def _quoted(template: str) -> list[str]:
    return [formula for formula, *_ in FIELD.findall(template) if formula.isidentifier()]
