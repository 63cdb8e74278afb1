"""The final debrief: a whole game, told from its rounds."""

from collections.abc import Iterator, Sequence

from arena.engine.inputs.schema import Data
from arena.scenarios.formulas import Prose
from common.numbers import euros, percent
from pedagogy.debrief.explanation import Debrief, Figures, rescue_words, result_words


class Chapter(Data):
    round_number: int
    net_income: int
    net_cash: int
    sentence: Prose


class GameStory(Data):
    summary: tuple[Prose, ...]
    chapters: tuple[Chapter, ...]
    lessons: tuple[Prose, ...]


def game_story(rounds: Sequence[tuple[Figures, Debrief]]) -> GameStory:
    """`rounds` has each round's published facts and its debrief, oldest first."""
    chapters = tuple(
        Chapter(
            round_number=debrief.round_number,
            net_income=int(facts["net_income"]),
            net_cash=int(facts["net_cash"]),
            sentence=_chapter(facts, debrief),
        )
        for facts, debrief in rounds
    )
    return GameStory(
        summary=game_summary([facts for facts, _ in rounds]),
        chapters=chapters,
        lessons=(*_decisions([debrief for _, debrief in rounds]), *_steering(rounds)),
    )


def game_summary(history: Sequence[Figures]) -> tuple[str, ...]:
    """From the three facts that every scenario reports."""
    chapters = [
        Chapter(
            round_number=number,
            net_income=int(facts["net_income"]),
            net_cash=int(facts["net_cash"]),
            sentence="",
        )
        for number, facts in enumerate(history, 1)
    ]
    return tuple(_summary(chapters, sum(facts["revenue"] for facts in history)))


def _chapter(facts: Figures, debrief: Debrief) -> str:
    sentence = f"Vous terminez sur {result_words(facts['net_income'])}"
    if facts["net_cash"] < 0:
        link = "mais" if facts["net_income"] > 0 else "et"
        sentence += f", {link} votre trésorerie nette est négative"
    sentence += rescue_words(facts)
    step = max(debrief.why.steps, key=lambda step: abs(step.amount))
    if abs(step.amount) < 100:
        return f"{sentence}."
    cause = step.label[0].lower() + step.label[1:]
    return (
        f"{sentence}. Premier facteur de l’écart avec le {debrief.why.start_label.lower()} : "
        f"{cause} ({euros(step.amount, signed=True)})."
    )


def _summary(chapters: Sequence[Chapter], revenue: float) -> Iterator[str]:
    total, count = sum(chapter.net_income for chapter in chapters), len(chapters)
    yield (
        f"En {count} tour{'s' * (count > 1)}, vous avez réalisé {euros(revenue)} de chiffre "
        f"d’affaires et {result_words(total)}."
    )
    ranked = sorted(chapters, key=lambda chapter: chapter.net_income)
    worst, best = ranked[0], ranked[-1]
    if best.net_income > worst.net_income:
        yield (
            f"Votre meilleur résultat date du tour {best.round_number} "
            f"({euros(best.net_income)}), le moins bon du tour {worst.round_number} "
            f"({euros(worst.net_income)})."
        )
    lowest, last = min(chapters, key=lambda chapter: chapter.net_cash), chapters[-1]
    closing = f"Vous laissez une trésorerie nette de {euros(last.net_cash)}"
    if lowest.net_cash < min(0, last.net_cash):
        closing += f", après un creux à {euros(lowest.net_cash)} au tour {lowest.round_number}"
    yield f"{closing}."


def _decisions(debriefs: Sequence[Debrief]) -> Iterator[str]:
    effects = [
        (step.amount, debrief.round_number)
        for debrief in debriefs
        for step in debrief.why.steps
        if step.key == "levers"
    ]
    (loss, bad_round), (gain, good_round) = min(effects), max(effects)
    if gain >= 100:
        yield f"Votre meilleur changement de plan, au tour {good_round}, a rapporté {euros(gain)}."
    if loss <= -100:
        yield (
            f"Votre changement de plan du tour {bad_round} a retiré {euros(-loss)} au résultat "
            "de ce tour : était-ce une erreur, ou un effort pour la suite ?"
        )
    if lucks := [debrief.luck for debrief in debriefs if debrief.luck]:
        luck = sum(each.actual - each.median for each in lucks)
        weight = f"a pesé {euros(luck, signed=True)}" if abs(luck) >= 100 else "n’a rien changé"
        yield f"Sur toute la partie, le hasard {weight} par rapport à des tirages ordinaires."


def _steering(rounds: Sequence[tuple[Figures, Debrief]]) -> Iterator[str]:
    errors = [
        (debrief.round_number, abs(facts["expected_sales"] / facts["demand"] - 1))
        for facts, debrief in rounds
        if debrief.gap and facts["demand"]
    ]
    if len(errors) > 1:
        (first_round, first), (last_round, last) = errors[0], errors[-1]
        yield (
            f"Votre prévision s’écartait de la demande de {percent(first)} au tour {first_round}, "
            f"et de {percent(last)} au tour {last_round}."
        )
    demand, unmet = (sum(facts[key] for facts, _ in rounds) for key in ("demand", "unmet"))
    if demand:
        yield f"Vous avez servi {percent(1 - unmet / demand)} de la demande reçue."
