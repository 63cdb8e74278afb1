from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ToolboxConfig(AppConfig):
    name = "pedagogy.toolbox"

    def ready(self) -> None:
        from arena.extensions import PANELS, TABS, Panel, Tab
        from pedagogy.toolbox import prefill
        from pedagogy.toolbox.web import pages

        TABS.add(75, Tab(_("Outils"), pages.TAB, prefill.has_toolbox, icon="calculator"))
        PANELS.add(20, Panel("site-links", "toolbox/site_link.html"))
        PANELS.add(20, Panel("model-links", "toolbox/model_link.html", pages.model_link))
        PANELS.add(2, Panel("home", "toolbox/home_card.html"))
