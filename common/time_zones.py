"""Time zones to choose from: France's by their French names, then the world's."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

FRENCH_ZONES = {
    "Europe/Paris": _("France métropolitaine"),
    "America/Guadeloupe": _("Guadeloupe"),
    "America/Cayenne": _("Guyane"),
    "Indian/Reunion": _("La Réunion"),
    "America/Martinique": _("Martinique"),
    "Indian/Mayotte": _("Mayotte"),
    "Pacific/Noumea": _("Nouvelle-Calédonie"),
    "Pacific/Tahiti": _("Polynésie française"),
    "America/Miquelon": _("Saint-Pierre-et-Miquelon"),
    "Pacific/Wallis": _("Wallis-et-Futuna"),
}

ALL_ZONES = FRENCH_ZONES | {
    name: name.replace("_", " ")
    for name in sorted(available_timezones() - set(FRENCH_ZONES))
    if "/" in name and "Etc/" not in name
}


class ZoneSelect(forms.Select):
    """Django's own draws a template for each of the 500 options, which takes 25 ms."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = ((key, " selected" * (key == value), label) for key, label in ALL_ZONES.items())
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)
