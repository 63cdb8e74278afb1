from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models import Team
from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from common.refusals import RefusedError
from common.wording import long_date, ordinal
from competition.championship.audit.export import audit_digest
from competition.championship.models import Entry, Member
from competition.championship.progress import Progress

PODIUM_TITLES = {
    1: gettext_lazy("Premier prix"),
    2: gettext_lazy("Deuxième prix"),
    3: gettext_lazy("Troisième prix"),
}


def certificates_response(
    request: HttpRequest, progress: Progress, entry: Entry, members: Sequence[Member], back: str
) -> HttpResponse:
    """A page for each member."""
    championship = progress.championship
    if not championship.finished_at:
        raise RefusedError(_("Les attestations seront prêtes quand le podium sera proclamé."))
    if entry.withdrawn_at:
        raise RefusedError(_("Une équipe retirée du concours ne reçoit pas d’attestation."))
    state, group, row = progress.path_of(entry)[-1]
    assert row.place
    title, stage = _("Attestation de participation"), state.stage
    result = _("qui a terminé %(rank)s de son groupe (%(stage)s).") % {
        "rank": ordinal(row.place),
        "stage": str(stage).lower(),
    }
    if stage.is_final:
        title = str(PODIUM_TITLES.get(row.place, _("Attestation de finaliste")))
        result = _("qui a terminé %(rank)s de la finale.") % {"rank": ordinal(row.place)}
    day = long_date(timezone.localdate(championship.finished_at))
    teams = len(progress.entries)
    shared = {
        "title": title,
        "team": Team.objects.get(game=group.game_id, number=group.drawn.index(entry) + 1),
        "lines": [
            _(
                "a pris part au concours «\u00a0%(championship)s\u00a0», parmi "
                "%(teams)s\u00a0équipes,"
            )
            % {"championship": championship, "teams": teams},
            _("avec l’équipe «\u00a0%(entry)s\u00a0»") % {"entry": entry}
            + (f" ({entry.school})," if entry.school else ","),
            result,
        ],
        "signature": _("Concours organisé par %(organiser)s. Podium proclamé le %(day)s.")
        % {"organiser": championship.organiser, "day": day},
        "seal": _("Empreinte du fichier d’audit\u00a0: %(championship)s")
        % {"championship": audit_digest(championship)},
    }
    pages = [shared | {"name": member.name} for member in members]
    document = Document(
        _("attestation %(entry)s") % {"entry": entry},
        "pdf/certificates.html",
        {"certificates": pages},
    )
    subject = members[0].pk if len(members) == 1 else ""
    return pdf_response(request, document, entry, subject, back=back)
