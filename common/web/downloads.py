from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(content: bytes | str, content_type: str, title: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(title)}.{suffix}") or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
