"""The words of an institution's log."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.translation import gettext_lazy as _

from common.numbers import euros
from common.phrases import Phrase, Wordings, worded
from common.wording import counted, long_date

_CHANGES: Wordings = {
    "created": _("Établissement créé."),
    "amended": _("%(old_name)s (%(old_zone)s) devient %(name)s (%(zone)s)."),
    "licence_recorded": _("Licence enregistrée\u00a0: %(terms)s."),
    "licence_amended": _("Licence modifiée. Avant\u00a0: %(old_terms)s. Après\u00a0: %(terms)s."),
    "licence_withdrawn": _("Licence retirée\u00a0: %(terms)s."),
    "invited": _("Invitation pour %(email)s (%(role)s)."),
    "invitation_cancelled": _("Invitation annulée pour %(email)s."),
    "joined": _("%(name)s (%(email)s) rejoint l’établissement."),
    "role_changed": _("%(name)s devient %(role)s."),
    "left": _("%(name)s (%(email)s) quitte l’établissement."),
    "handed_over": _(
        "%(name)s (%(email)s) quitte l’établissement. Ses parties sont confiées à %(successor)s."
    ),
    "seat_to_open": _("%(name)s ouvre une partie et prend une place."),
    "seat_to_share": _("%(name)s partage la partie d’un collègue et prend une place."),
    "reset_link": _("Lien de réinitialisation créé pour %(name)s."),
    "provider_set": _("Connexion OpenID Connect\u00a0: %(issuer)s."),
    "provider_removed": _("Connexion OpenID Connect\u00a0: désactivée."),
    "platform_saved": _("Plateforme de cours enregistrée\u00a0: %(name)s (%(issuer)s)."),
    "platform_removed": _("Plateforme de cours retirée\u00a0: %(name)s."),
    "platform_invited": _("Lien d’inscription créé pour une plateforme de cours."),
    "platform_linked": _("%(name)s lie son compte à la plateforme %(platform)s."),
    "retention_set": _("Conservation des parties\u00a0: %(months)s\u00a0mois."),
    "retention_removed": _("Conservation des parties\u00a0: sans limite."),
    "expired": _("Supprimé à l’échéance\u00a0: %(title)s (%(pupils)s)."),
    "pupil_erased": _("Données d’un élève effacées."),
    "demo_opened": _("Comptes ouverts, avec de nouveaux mots de passe."),
    "demo_closed": _("Comptes fermés."),
}
_ROLES = {
    "teacher": _("enseignant"),
    "admin": _("administrateur"),
    "both": _("administrateur et enseignant"),
}


def change_text(phrase: Phrase) -> str:
    return worded(
        phrase,
        _CHANGES,
        role=_ROLES.get,
        terms=_terms,
        old_terms=_terms,
        pupils=lambda count: counted(count, "élève", "élèves"),
    )


def _terms(terms: Mapping[str, Any]) -> str:
    first, last = (long_date(date.fromisoformat(terms[day])) for day in ("starts_on", "ends_on"))
    cap, amount, reference = terms["teacher_cap"], terms["amount_cents"], terms["reference"]
    parts = [
        _("du %(first)s au %(last)s") % {"first": first, "last": last},
        str(_("sans plafond")) if cap is None else counted(cap, "enseignant", "enseignants"),
    ]
    if amount is not None:
        parts.append(euros(amount, 2))
    if reference:
        parts.append(_("référence %(reference)s") % {"reference": reference})
    return ", ".join(parts)
