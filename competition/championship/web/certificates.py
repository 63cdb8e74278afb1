from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from common.documents.pdf import Document
from common.jobs.web.files import pdf_response
from common.refusals import RefusedError
from common.wording import long_date, ordinal
from competition.championship.audit.export import audit_digest
from competition.championship.models import Entry, Member
from competition.championship.progress import Progress

PODIUM_TITLES = {1: "Premier prix", 2: "Deuxième prix", 3: "Troisième prix"}


def certificates_response(
    request: HttpRequest, progress: Progress, entry: Entry, members: Sequence[Member], back: str
) -> HttpResponse:
    """A page for each member."""
    championship = progress.championship
    if not championship.finished_at:
        raise RefusedError("Les attestations seront prêtes quand le podium sera proclamé.")
    if entry.withdrawn_at:
        raise RefusedError("Une équipe retirée du concours ne reçoit pas d’attestation.")
    state, _, row = progress.path_of(entry)[-1]
    assert row.place
    title, stage = "Attestation de participation", state.stage
    result = f"{ordinal(row.place)} de son groupe ({str(stage).lower()})"
    if stage.is_final:
        title = PODIUM_TITLES.get(row.place, "Attestation de finaliste")
        result = f"{ordinal(row.place)} de la finale"
    day = long_date(timezone.localdate(championship.finished_at))
    teams = len(progress.entries)
    shared = {
        "title": title,
        "lines": [
            f"a pris part au concours « {championship} », parmi {teams} équipes,",
            f"avec l’équipe « {entry} »" + (f" ({entry.school})," if entry.school else ","),
            f"qui a terminé {result}.",
        ],
        "signature": f"Concours organisé par {championship.organiser}. Podium proclamé le {day}.",
        "seal": f"Empreinte du fichier d’audit : {audit_digest(championship)}",
    }
    pages = [shared | {"name": member.name} for member in members]
    document = Document(f"attestation {entry}", "pdf/certificates.html", {"certificates": pages})
    subject = members[0].pk if len(members) == 1 else ""
    return pdf_response(request, document, entry, subject, back=back)
