from django.apps import AppConfig


class EditorConfig(AppConfig):
    name = "dashboard.editor"

    def ready(self) -> None:
        from arena.extensions import PANELS, Panel
        from arena.games.offers import MORE_OFFERS
        from dashboard.editor import library

        MORE_OFFERS.add(10, library.offers)
        PANELS.add(10, Panel("staff-links", "editor/staff_link.html"))
        PANELS.add(20, Panel("home-teaching", "editor/home_card.html"))
