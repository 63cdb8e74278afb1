"""The final debrief: a whole game, told from its rounds."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from arena.engine.inputs.schema import Data
from arena.scenarios.formulas import Prose
from common.languages import ngettext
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
    result = result_words(facts["net_income"])
    if facts["net_cash"] >= 0:
        sentence = _("Vous terminez sur %(result)s") % {"result": result}
    elif facts["net_income"] > 0:
        sentence = _("Vous terminez sur %(result)s, mais votre trésorerie nette est négative") % {
            "result": result
        }
    else:
        sentence = _("Vous terminez sur %(result)s, et votre trésorerie nette est négative") % {
            "result": result
        }
    sentence += rescue_words(facts)
    step = max(debrief.why.steps, key=lambda step: abs(step.amount))
    if abs(step.amount) < 100:
        return f"{sentence}."
    cause = step.label[0].lower() + step.label[1:]
    return f"{sentence}. " + _(
        "Premier facteur de l’écart avec le %(start_label)s : %(cause)s (%(amount)s)."
    ) % {
        "start_label": debrief.why.start_label.lower(),
        "cause": cause,
        "amount": euros(step.amount, signed=True),
    }


def _summary(chapters: Sequence[Chapter], revenue: float) -> Iterator[str]:
    total, count = sum(chapter.net_income for chapter in chapters), len(chapters)
    yield ngettext(
        "En %(num)s tour, vous avez réalisé %(revenue)s de chiffre d’affaires et %(result)s.",
        "En %(num)s tours, vous avez réalisé %(revenue)s de chiffre d’affaires et %(result)s.",
        count,
    ) % {"num": count, "revenue": euros(revenue), "result": result_words(total)}
    ranked = sorted(chapters, key=lambda chapter: chapter.net_income)
    worst, best = ranked[0], ranked[-1]
    if best.net_income > worst.net_income:
        yield (
            _(
                "Votre meilleur résultat date du tour %(best_round)s (%(best)s), le moins bon du "
                "tour %(worst_round)s (%(worst)s)."
            )
            % {
                "best_round": best.round_number,
                "best": euros(best.net_income),
                "worst_round": worst.round_number,
                "worst": euros(worst.net_income),
            }
        )
    lowest, last = min(chapters, key=lambda chapter: chapter.net_cash), chapters[-1]
    if lowest.net_cash < min(0, last.net_cash):
        yield _(
            "Vous laissez une trésorerie nette de %(net_cash)s, après un creux à %(lowest)s au "
            "tour %(round_number)s."
        ) % {
            "net_cash": euros(last.net_cash),
            "lowest": euros(lowest.net_cash),
            "round_number": lowest.round_number,
        }
    else:
        yield _("Vous laissez une trésorerie nette de %(net_cash)s.") % {
            "net_cash": euros(last.net_cash)
        }


def _decisions(debriefs: Sequence[Debrief]) -> Iterator[str]:
    effects = [
        (step.amount, debrief.round_number)
        for debrief in debriefs
        for step in debrief.why.steps
        if step.key == "levers" and not debrief.why.is_cut
    ]
    (loss, bad_round), (gain, good_round) = (
        min(effects, default=(0, 0)),
        max(effects, default=(0, 0)),
    )
    if gain >= 100:
        yield _(
            "Votre meilleur changement de plan, au tour %(good_round)s, a rapporté %(gain)s."
        ) % {"good_round": good_round, "gain": euros(gain)}
    if loss <= -100:
        yield (
            _(
                "Votre changement de plan du tour %(bad_round)s a retiré %(loss)s au résultat de "
                "ce tour : était-ce une erreur, ou un effort pour la suite ?"
            )
            % {"bad_round": bad_round, "loss": euros(-loss)}
        )
    if lucks := [debrief.luck for debrief in debriefs if debrief.luck]:
        luck = sum(each.actual - each.median for each in lucks)
        yield (
            _(
                "Sur toute la partie, le hasard a pesé %(luck)s par rapport à des tirages "
                "ordinaires."
            )
            % {"luck": euros(luck, signed=True)}
            if abs(luck) >= 100
            else _(
                "Sur toute la partie, le hasard n’a rien changé par rapport à des tirages "
                "ordinaires."
            )
        )


def _steering(rounds: Sequence[tuple[Figures, Debrief]]) -> Iterator[str]:
    errors = [
        (debrief.round_number, abs(facts["expected_sales"] / facts["demand"] - 1))
        for facts, debrief in rounds
        if debrief.gap and facts["demand"]
    ]
    if len(errors) > 1:
        (first_round, first), (last_round, last) = errors[0], errors[-1]
        yield (
            _(
                "Votre prévision s’écartait de la demande de %(first)s au tour %(first_round)s, et "
                "de %(last)s au tour %(last_round)s."
            )
            % {
                "first": percent(first),
                "first_round": first_round,
                "last": percent(last),
                "last_round": last_round,
            }
        )
    demand, unmet = (sum(facts[key] for facts, __ in rounds) for key in ("demand", "unmet"))
    if demand:
        yield _("Vous avez servi %(unmet)s de la demande reçue.") % {
            "unmet": percent(1 - unmet / demand)
        }
