from functools import cache

from lucide.jinja import lucide


@cache
def icon(name: str) -> str:
    """A Lucide icon, as large as the text around it. That text must say what it means."""
    drawn: str = lucide(name, size=None, aria_hidden="true", **{"class": "lucide"})
    return drawn
