"""What the consoles add to other pages."""

from typing import Any

from allauth.socialaccount.models import SocialApp

from arena.extensions import Panel
from dashboard.privacy.retention import SOLO_DAYS
from licensing.licences import standing_of
from licensing.roles import is_general_admin

Context = dict[str, Any] | None


def console_links(page: Any) -> Context:
    user = page["request"].user
    return {"is_org_admin": user.is_org_admin, "is_admin": is_general_admin(user)}


def licence_notice(page: Any) -> Context:
    if not (institution := page["request"].user.institution):
        return None
    standing = standing_of(institution)
    return {"standing": standing} if standing.is_expired or standing.ends_soon else None


def provider_link(page: Any) -> Context:
    return {} if SocialApp.objects.exists() else None


def solo_note(page: Any) -> Context:
    return {"days": SOLO_DAYS}


def note_in_solo(page: Any) -> Context:
    is_exam = getattr(page.get("seat"), "parent_id", None)
    return solo_note(page) if getattr(page.get("game"), "is_solo", False) and not is_exam else None


CONSOLE_PANELS = (
    Panel("staff-links", "consoles/links.html", console_links),
    Panel("teacher-notices", "consoles/licence_notice.html", licence_notice),
    Panel("sign-in", "socialaccount/sign_in_link.html", provider_link),
    Panel("solo-notes", "privacy/solo_note.html", solo_note),
    Panel("footer", "privacy/footer.html"),
    Panel("footer", "privacy/solo_note.html", note_in_solo),
)
