"""What a test found, in plain French and in charts. docs/teaching/editor.md has the thresholds."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from arena.scenarios.formulas import typeset
from common.charts import Chart, Series, round_labels
from common.numbers import euros, number, percent
from dashboard.editor.trials.running import GAMES, Result

LEAST_WINS = GAMES - 1
LEAST_LEAD = 2  # Points of IPG by which thinking must beat doing nothing.
RICHEST_MARGIN = 0.25
TRICK_LEAD = 0.5  # Below this many points, a trick's lead is luck.


class Verdict(NamedTuple):
    question: str
    answer: str
    is_good: bool
    reasons: Sequence[str]


def verdicts(results: Sequence[Result]) -> list[Verdict]:
    found = [judge(results) for judge in (_winnable, _demanding, _trick_proof, _posable, _sensible)]
    return [each._replace(reasons=[typeset(text) for text in each.reasons]) for each in found]


def _of_kind(results: Sequence[Result], *kinds: str) -> list[Result]:
    return [each for each in results if each.kind in kinds]


def _winnable(results: Sequence[Result]) -> Verdict:
    honest = _of_kind(results, "strategy", "suggested")
    best = max(honest, key=lambda each: (each.wins, sum(each.incomes)))
    (plan,) = _of_kind(results, "suggested")
    is_good = best.wins >= LEAST_WINS
    reasons = [
        f"La façon de jouer la plus sûre, « {best.name} », finit en bénéfice et sans sauvetage "
        f"{best.wins} fois sur {GAMES}, et cumule en moyenne {euros(sum(best.incomes))}."
    ]
    if not is_good:
        reasons.append(
            "Allégez les charges fixes ou le coût variable, agrandissez le marché, ou donnez plus "
            "de trésorerie au départ."
        )
    elif plan.wins < LEAST_WINS:
        reasons.append(
            f"Le plan suggéré n’y parvient que {plan.wins} fois sur {GAMES} : des débutants "
            "risquent de se décourager."
        )
    answer = "Oui, on peut gagner" if is_good else "Non, il est trop dur"
    return Verdict("Peut-on gagner\u00a0?", answer, is_good, reasons)


def _demanding(results: Sequence[Result]) -> Verdict:
    best = max(_of_kind(results, "strategy"), key=lambda each: each.ipg)
    (idle,) = _of_kind(results, "undecided")
    margin = sum(idle.incomes) / idle.revenue if idle.revenue > 0 else 0
    share = f", soit {percent(margin)} de ses ventes" if margin > 0 else ""
    reasons = [
        f"Une équipe qui ne décide rien obtient un IPG de {number(idle.ipg, 1)}, contre "
        f"{number(best.ipg, 1)} pour « {best.name} ». Son résultat cumulé est de "
        f"{euros(sum(idle.incomes))}{share}."
    ]
    is_rich = margin > RICHEST_MARGIN
    is_pointless = idle.wins >= LEAST_WINS and best.ipg - idle.ipg < LEAST_LEAD
    if is_rich:
        reasons.append("On s’enrichit sans effort : relevez les charges ou baissez les prix.")
    elif is_pointless:
        reasons.append(
            "Réfléchir ne rapporte presque rien : accentuez les saisons, ou relevez les valeurs "
            "notées 100 dans le barème de l’IPG."
        )
    is_easy = is_rich or is_pointless
    answer = "Oui, il est trop facile" if is_easy else "Non, il faut réfléchir"
    return Verdict("Est-il trop facile\u00a0?", answer, not is_easy, reasons)


def _trick_proof(results: Sequence[Result]) -> Verdict:
    honest, tricks = results[0], _of_kind(results, "trick")
    winning = [each for each in tricks if each.ipg > honest.ipg + TRICK_LEAD]
    against = f"contre {number(honest.ipg, 1)} pour le même robot quand il joue sans astuce"
    reasons = [
        f"« {each.name} » obtient un IPG de {number(each.ipg, 1)}, {against}. {each.advice}"
        for each in winning
    ]
    if not winning:
        best = max(tricks, key=lambda each: each.ipg)
        reasons = [
            f"La meilleure des {len(tricks)} astuces essayées, « {best.name} », obtient un IPG de "
            f"{number(best.ipg, 1)}, {against}."
        ]
    answer = "Oui, une astuce paie" if winning else "Non, aucune ne paie"
    return Verdict("Une astuce permet-elle de gagner\u00a0?", answer, not winning, reasons)


def _posable(results: Sequence[Result]) -> Verdict:
    missed = [title for each in results for title in each.missed]
    reasons = [f"Pas posée : {title}." for title in missed]
    reasons.append(
        "Il faut, avec les chiffres de l’équipe, un récit qui ait un sens, une affirmation vraie, "
        "une fausse, et un calcul dont la réponse n’est pas nulle. Un tour pose deux situations "
        "au plus."
        if missed
        else "L’équipe qui suit le plan suggéré reçoit chaque situation au tour prévu."
    )
    answer = "Non, pas toutes" if missed else "Oui, toutes"
    return Verdict("Les situations prévues sont-elles posées\u00a0?", answer, not missed, reasons)


def _sensible(results: Sequence[Result]) -> Verdict:
    question = "Les situations ont-elles un sens\u00a0?"
    if any(each.senseless is None for each in results):
        return Verdict(question, "À vérifier", False, ["Relancez le test pour le savoir."])
    found = {key: text for each in results[::-1] for key, text in (each.senseless or {}).items()}
    conclusion = (
        "Rien de cela ne sera posé à un élève. Corrigez ces situations, ou le prix et les coûts "
        "qu’elles lisent. Au bas d’une fiche venue de l’original, « Revenir à l’original » reprend "
        "une version qui suit vos prix."
        if found
        else "Dans les situations que les robots ont rencontrées, chaque tirage a un sens."
    )
    answer = "Non, pas toujours" if found else "Oui, toujours"
    return Verdict(question, answer, not found, [*found.values(), conclusion])


def charts(results: Sequence[Result]) -> list[Chart]:
    honest = _of_kind(results, "strategy", "suggested", "undecided")
    rounds = round_labels(len(results[0].incomes))
    totals = [Series(each.name, list(accumulate(each.incomes))) for each in honest]
    cash = [Series(each.name, each.cash) for each in honest]
    return [
        Chart("Résultat net cumulé", "line", "euros", rounds, totals),
        Chart("Trésorerie nette", "line", "euros", rounds, cash),
    ]
