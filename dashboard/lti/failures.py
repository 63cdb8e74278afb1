"""Why a call to a platform failed. The key is stored, and worded when a page shows it."""

from django.utils.translation import gettext_lazy as _

from common.refusals import RefusedError

FAILURES = {
    "unreachable": _("La plateforme ne répond pas."),
    "outage": _("La plateforme est en panne ou surchargée."),
    "certificate": _("Le certificat HTTPS de la plateforme n’est pas reconnu par ce serveur."),
    "private": _(
        "L’adresse de la plateforme est privée, ou n’est pas en HTTPS. L’hébergeur de Business "
        "Arena peut l’autoriser, avec le réglage ARENA_LTI_PRIVATE_HOSTS."
    ),
    "unreadable": _("La réponse de la plateforme est illisible."),
    "denied": _(
        "La plateforme refuse l’accès. Son administrateur doit vérifier que l’outil est actif, et "
        "qu’il a droit aux notes et à la liste des participants."
    ),
    "gone": _("La plateforme ne trouve plus ce cours ou cette activité."),
    "rejected": _("La plateforme a refusé la demande."),
    "ungradable": _(
        "La plateforme n’accepte pas de note pour cette personne\u00a0: elle n’est plus inscrite "
        "au cours comme étudiant, ou l’activité n’est pas publiée."
    ),
    "newer": _("La plateforme a une note plus récente, ou son horloge avance."),
    "no_column": _("Cette activité n’accepte pas de notes\u00a0: autorisez-les dans ses réglages."),
    "no_names": _(
        "La plateforme ne transmet pas le nom des participants. Son administrateur doit "
        "l’autoriser dans les réglages de confidentialité de l’outil."
    ),
    "too_many": _("Une classe compte 2\u202f000 élèves au plus."),
}


class PlatformError(RefusedError):
    def __init__(self, key: str) -> None:
        super().__init__(FAILURES[key])
        self.key = key
