"""The words of a game's log."""

from django.utils.translation import gettext_lazy as _

from common.languages import ngettext
from common.phrases import Wordings


def _intruders_removed(count: int, is_rescored: bool) -> str:
    if is_rescored:
        sentence = ngettext(
            "Retire %(count)s intrus\u00a0: la Maîtrise et le classement sont recalculés.",
            "Retire %(count)s intrus\u00a0: la Maîtrise et le classement sont recalculés.",
            count,
        )
    else:
        sentence = ngettext("Retire %(count)s intrus.", "Retire %(count)s intrus.", count)
    return sentence % {"count": count}


LOG: Wordings = {
    "length_changed": _("La partie se termine au tour %(last)s, et non au tour %(before)s."),
    "deadline_met": _("Tour %(round)s clos à son échéance."),
    "deadline_overdue": _(
        "Tour %(round)s clos à son échéance, en retard\u00a0: le serveur était arrêté."
    ),
    "card_on_market": _("Tour %(round)s, carte jouée sur le marché\u00a0: %(event)s."),
    "card_on_team": _("Tour %(round)s, carte jouée sur %(teams)s\u00a0: %(event)s."),
    "card_taken_back": _("Tour %(round)s, carte reprise\u00a0: %(event)s."),
    "reopened": _("Tour %(round)s rouvert pour %(teams)s."),
    "reopened_for_none": _("Tour %(round)s rouvert pour aucune équipe."),
    "practice_ended": _("Tour d’essai effacé\u00a0: la partie commence."),
    "co_teacher_joined": _("Rejoint la partie comme co-enseignant."),
    "situation_skipped": _(
        "Situation du tour %(round)s écartée\u00a0: notes et classements recalculés."
    ),
    "situation_restored": _(
        "Situation du tour %(round)s rétablie\u00a0: notes et classements recalculés."
    ),
    "marks_published": _("Notes publiées."),
    "marks_corrected": _("Corrections des notes publiées."),
    "marks_withdrawn": _("Publication des notes retirée."),
    "intruders_removed": _intruders_removed,
    "exam_time_added": _("Examen\u00a0: %(minutes)s min ajoutées. Copies\u00a0: %(papers)s."),
    "exam_collected": _("Examen\u00a0: une copie ramassée avant son terme."),
    "exam_erased": _("Examen\u00a0: une copie effacée, pour être recommencée."),
    "exam_released": _("Examen\u00a0: corrigés publiés."),
}
GONE_TEAM = _("une équipe supprimée")
