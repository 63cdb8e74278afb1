"""What a test found, in plain French and in charts. docs/teaching/editor.md has the thresholds."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.world import FAMILY_NAMES
from arena.scenarios.formulas import typeset
from common.charts import Chart, Series, round_labels
from common.numbers import euros, number, percent
from dashboard.editor.trials.running import GAMES, ContenderResult

LEAST_WINS = GAMES - 1
LEAST_LEAD = 2  # Points of IPG by which thinking must beat doing nothing.
RICHEST_MARGIN = 0.25
TRICK_LEAD = 0.5  # Below this many points, a trick's lead is luck.


class TrialVerdict(NamedTuple):
    question: str
    answer: str
    is_good: bool
    reasons: Sequence[str]


def verdicts(results: Sequence[ContenderResult]) -> list[TrialVerdict]:
    judges = [_winnable, _demanding, _trick_proof, _posable, _sensible]
    if results[0].worlds:
        judges.insert(1, _winnable_everywhere)
    found = [judge(results) for judge in judges]
    return [each._replace(reasons=[typeset(text) for text in each.reasons]) for each in found]


def _of_kind(results: Sequence[ContenderResult], *kinds: str) -> list[ContenderResult]:
    return [each for each in results if each.kind in kinds]


def _winnable(results: Sequence[ContenderResult]) -> TrialVerdict:
    honest = _of_kind(results, "strategy", "suggested")
    best = max(honest, key=lambda each: (each.wins, sum(each.incomes)))
    (plan,) = _of_kind(results, "suggested")
    is_good = best.wins >= LEAST_WINS
    reasons = [
        _(
            "La façon de jouer la plus sûre, « %(best)s », finit en bénéfice et sans sauvetage "
            "%(wins)s fois sur %(games)s, et cumule en moyenne %(incomes)s."
        )
        % {
            "best": best.name,
            "wins": best.wins,
            "games": GAMES,
            "incomes": euros(sum(best.incomes)),
        }
    ]
    if not is_good:
        reasons.append(
            _(
                "Allégez les charges fixes ou le coût variable, agrandissez le marché, ou donnez "
                "plus de trésorerie au départ."
            )
        )
    elif plan.wins < LEAST_WINS:
        reasons.append(
            _(
                "Le plan suggéré n’y parvient que %(wins)s fois sur %(games)s : des débutants "
                "risquent de se décourager."
            )
            % {"wins": plan.wins, "games": GAMES}
        )
    answer = _("Oui, on peut gagner") if is_good else _("Non, il est trop dur")
    return TrialVerdict(_("Peut-on gagner\u00a0?"), answer, is_good, reasons)


def _winnable_everywhere(results: Sequence[ContenderResult]) -> TrialVerdict:
    outcomes = [
        (family, is_won, income, each.name)
        for each in _of_kind(results, "strategy", "suggested")
        for family, income, is_won in each.worlds
    ]
    reasons, is_good = [], True
    for family in dict.fromkeys(outcome[0] for outcome in outcomes):
        is_won, income, name = max(each[1:] for each in outcomes if each[0] == family)
        reason = (
            _("Monde « %(family)s » : « %(best)s » y cumule %(income)s.")
            if is_won
            else _(
                "Monde « %(family)s » : personne n’y finit en bénéfice sans sauvetage. Revoyez "
                "ses fourchettes."
            )
        )
        reasons.append(
            reason % {"family": FAMILY_NAMES[family], "best": name, "income": euros(income)}
        )
        is_good &= is_won
    answer = _("Oui, dans tous") if is_good else _("Non, pas dans tous")
    return TrialVerdict(_("Peut-on gagner dans chaque monde\u00a0?"), answer, is_good, reasons)


def _demanding(results: Sequence[ContenderResult]) -> TrialVerdict:
    best = max(_of_kind(results, "strategy"), key=lambda each: each.ipg)
    (idle,) = _of_kind(results, "undecided")
    margin = sum(idle.incomes) / idle.revenue if idle.revenue > 0 else 0
    reasons = [
        _(
            "Une équipe qui ne décide rien obtient un IPG de %(ipg)s, contre %(best_ipg)s pour « "
            "%(best)s »."
        )
        % {"ipg": number(idle.ipg, 1), "best_ipg": number(best.ipg, 1), "best": best.name}
        + " "
        + (
            _("Son résultat cumulé est de %(incomes)s, soit %(margin)s de ses ventes.")
            % {"incomes": euros(sum(idle.incomes)), "margin": percent(margin)}
            if margin > 0
            else _("Son résultat cumulé est de %(incomes)s.")
            % {"incomes": euros(sum(idle.incomes))}
        )
    ]
    is_rich = margin > RICHEST_MARGIN
    is_pointless = idle.wins >= LEAST_WINS and best.ipg - idle.ipg < LEAST_LEAD
    if is_rich:
        reasons.append(_("On s’enrichit sans effort : relevez les charges ou baissez les prix."))
    elif is_pointless:
        reasons.append(
            _(
                "Réfléchir ne rapporte presque rien : accentuez les saisons, ou relevez les "
                "valeurs notées 100 dans le barème de l’IPG."
            )
        )
    is_easy = is_rich or is_pointless
    answer = _("Oui, il est trop facile") if is_easy else _("Non, il faut réfléchir")
    return TrialVerdict(_("Est-il trop facile\u00a0?"), answer, not is_easy, reasons)


def _trick_proof(results: Sequence[ContenderResult]) -> TrialVerdict:
    honest, tricks = results[0], _of_kind(results, "trick")
    winning = [each for each in tricks if each.ipg > honest.ipg + TRICK_LEAD]
    reasons = [
        _(
            "« %(name)s » obtient un IPG de %(ipg)s, contre %(honest_ipg)s pour le même robot "
            "quand il joue sans astuce. %(advice)s"
        )
        % {
            "name": each.name,
            "ipg": number(each.ipg, 1),
            "honest_ipg": number(honest.ipg, 1),
            "advice": each.advice,
        }
        for each in winning
    ]
    if not winning:
        best = max(tricks, key=lambda each: each.ipg)
        reasons = [
            _(
                "La meilleure des %(count)s astuces essayées, « %(best)s », obtient un IPG de "
                "%(best_ipg)s, contre %(honest_ipg)s pour le même robot quand il joue sans astuce."
            )
            % {
                "count": len(tricks),
                "best": best.name,
                "best_ipg": number(best.ipg, 1),
                "honest_ipg": number(honest.ipg, 1),
            }
        ]
    answer = _("Oui, une astuce paie") if winning else _("Non, aucune ne paie")
    return TrialVerdict(_("Une astuce permet-elle de gagner\u00a0?"), answer, not winning, reasons)


def _posable(results: Sequence[ContenderResult]) -> TrialVerdict:
    missed = [title for each in results for title in each.missed]
    reasons = [_("Pas posée : %(title)s.") % {"title": title} for title in missed]
    reasons.append(
        _(
            "Il faut, avec les chiffres de l’équipe, un récit qui ait un sens, une affirmation "
            "vraie, une fausse, et un calcul dont la réponse n’est pas nulle. Un tour pose deux "
            "situations au plus."
        )
        if missed
        else _("L’équipe qui suit le plan suggéré reçoit chaque situation au tour prévu.")
    )
    answer = _("Non, pas toutes") if missed else _("Oui, toutes")
    return TrialVerdict(
        _("Les situations prévues sont-elles posées\u00a0?"), answer, not missed, reasons
    )


def _sensible(results: Sequence[ContenderResult]) -> TrialVerdict:
    question = _("Les situations ont-elles un sens\u00a0?")
    if any(each.senseless is None for each in results):
        return TrialVerdict(
            question, _("À vérifier"), False, [_("Relancez le test pour le savoir.")]
        )
    found = {key: text for each in results[::-1] for key, text in (each.senseless or {}).items()}
    conclusion = (
        _(
            "Rien de cela ne sera posé à un élève. Corrigez ces situations, ou le prix et les "
            "coûts qu’elles lisent. Au bas d’une fiche venue de l’original, « Revenir à l’original "
            "» reprend une version qui suit vos prix."
        )
        if found
        else _("Dans les situations que les robots ont rencontrées, chaque tirage a un sens.")
    )
    answer = _("Non, pas toujours") if found else _("Oui, toujours")
    return TrialVerdict(question, answer, not found, [*found.values(), conclusion])


def charts(results: Sequence[ContenderResult]) -> list[Chart]:
    honest = _of_kind(results, "strategy", "suggested", "undecided")
    rounds = round_labels(len(results[0].incomes))
    totals = [Series(each.name, list(accumulate(each.incomes))) for each in honest]
    cash = [Series(each.name, each.cash) for each in honest]
    return [
        Chart(_("Résultat net cumulé"), "line", "euros", rounds, totals),
        Chart(_("Trésorerie nette"), "line", "euros", rounds, cash),
    ]
